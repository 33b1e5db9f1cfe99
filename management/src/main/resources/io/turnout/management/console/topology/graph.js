// Joins a vhost's bindings and an explanation into a graph of bounded size, and gives each node a column and a row.

export const MOST_EDGES = 40;

/**
 * A node or an edge has a `state`: "lit" if the message passes, "refused" if it is tried and fails, "aside" if it is not
 * tried, and "plain" when nothing was asked. `entry` is the exchange that the message is sent to.
 */
export function graph(bindings, answer, entry) {
  const untried = answer ? "aside" : "plain";
  const nodes = new Map();
  const edges = new Map();
  const verdicts = new Map(answer?.queues.map((verdict) => [verdict.name, verdict]));
  let partial = Boolean(answer?.truncated);

  function node(type, given) {
    const name = given || "amq.default";
    const id = `${type} ${name}`;
    if (!nodes.has(id)) {
      const verdict = type === "queue" ? verdicts.get(name) : undefined;
      const state = verdict ? (verdict.matched ? "lit" : "refused") : untried;
      nodes.set(id, { type, name, verdict, state, children: [] });
    }
    return nodes.get(id);
  }

  // Bindings between the same two nodes share an edge, which takes the state of the first.
  function connect(binding, state) {
    const id = JSON.stringify([binding.source || "amq.default", binding.destination_type, binding.destination]);
    if (!edges.has(id) && edges.size === MOST_EDGES) {
      partial = true;
      return;
    }
    if (!edges.has(id)) {
      const from = node("exchange", binding.source);
      const to = node(binding.destination_type, binding.destination);
      from.children.push(to);
      if (state === "lit" && to.type === "exchange") {
        to.state = state;
      }
      edges.set(id, { from, to, state, keys: new Set(), reason: binding.reason });
    }
    if (edges.get(id).state === state) {
      edges.get(id).keys.add(binding.kind === "alternate" ? "(alternate)" : binding.routing_key);
    }
  }

  // A binding can match, and the selector of the queue behind it still refuse.
  const passes = (step) =>
    step.matched && (step.destination_type !== "queue" || verdicts.get(step.destination)?.matched);

  if (answer) {
    node("exchange", entry).state = "lit";
    answer.steps.filter(passes).forEach((step) => connect(step, "lit"));
    answer.steps.filter((step) => !passes(step)).forEach((step) => connect(step, "refused"));
  }
  for (const binding of bindings) {
    // The default exchange binds every queue, which is worth a line only to those that have no other.
    if (binding.source !== "" || !nodes.has(`queue ${binding.destination}`)) {
      connect(binding, untried);
    }
  }
  const all = [...nodes.values()];
  return { nodes: all, edges: [...edges.values()], partial, ...arrange(all, answer && all[0]) };
}

/** Lays out a spanning forest: each leaf has a row to itself, a parent sits between its children, and queues come last. */
function arrange(nodes, entry) {
  let rows = 0;

  function place(node, column) {
    node.column = column;
    const below = [];
    for (const child of node.children) {
      if (child.column === undefined) {
        place(child, column + 1);
        below.push(child.row);
      }
    }
    // A long fan would push its parent off the screen.
    node.row = below.length > 0 ? Math.min((below[0] + below.at(-1)) / 2, below[0] + 3) : rows++;
  }

  const targets = new Set(nodes.flatMap((node) => node.children));
  // The last part reaches exchanges that are bound only in a ring.
  for (const node of [entry, ...nodes.filter((one) => !targets.has(one)), ...nodes]) {
    if (node && node.column === undefined) {
      place(node, 0);
    }
  }
  const last = Math.max(0, ...nodes.filter((node) => node.type === "exchange").map((node) => node.column)) + 1;
  nodes.filter((node) => node.type === "queue").forEach((node) => (node.column = last));
  return { rows, last };
}
