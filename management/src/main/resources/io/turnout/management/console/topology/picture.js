// Draws a graph from left to right, as tracks that part at each exchange.

import { h, svg, visible } from "../app/dom.js";
import { href } from "../app/route.js";
import { icon } from "../parts/icons.js";

const LEAST_WIDTH = 1056;
const ROW = 62;
const NODE_HEIGHT = 50;
const QUEUE_WIDTH = 336;
const LEAST_GAP = 130;
const BEND = 56;
const LAYERS = ["aside", "plain", "refused", "lit"];
const SELECTORS = "amq.selectors.";

export function picture(vhost, { nodes, edges, rows, last }) {
  const exchangeWidth = last > 2 ? 140 : 190;
  const pitch = Math.max(exchangeWidth + LEAST_GAP, (LEAST_WIDTH - QUEUE_WIDTH) / last);
  const left = (node) => node.column * pitch;
  const middle = (node) => (node.row + 0.5) * ROW;
  const labelled = new Set();

  function track({ from, to, state, reason }) {
    const [x, y, end] = [left(from) + exchangeWidth, middle(from), middle(to)];
    // A binding that leads back loops below its two ends.
    const [start, finish, under] = [x - exchangeWidth / 3, left(to) + exchangeWidth / 3, Math.max(y, end) + ROW * 0.9];
    const d =
      to.column > from.column
        ? `M${x} ${y}C${x + BEND / 2} ${y} ${x + BEND / 2} ${end} ${x + BEND} ${end}H${left(to)}`
        : `M${start} ${y}C${start} ${under} ${finish} ${under} ${finish} ${end}`;
    return svg(`path.track.${state}`, { d }, reason && svg("title", reason));
  }

  /** Tracks merge before a node, so only the first of them has room for its keys. */
  function label({ from, to, state, keys }) {
    const text = [...keys].filter(Boolean).join(", ");
    if (labelled.has(to) || to.column <= from.column) {
      return null;
    }
    labelled.add(to);
    const width = pitch - exchangeWidth - BEND - 8;
    const place = { x: left(to) - width - 8, y: middle(to) - 22, width, height: 20 };
    return svg("foreignObject", place, h(`code.binding.clip.${state}`, { title: visible(text) }, text));
  }

  function box(node) {
    const isQueue = node.type === "queue";
    const place = {
      x: left(node),
      y: middle(node) - NODE_HEIGHT / 2,
      width: isQueue ? QUEUE_WIDTH : exchangeWidth,
      height: NODE_HEIGHT,
    };
    return svg("foreignObject", place, isQueue ? queueNode(vhost, node) : exchangeNode(node));
  }

  const width = last * pitch + QUEUE_WIDTH;
  const layered = [...edges].sort((a, b) => LAYERS.indexOf(a.state) - LAYERS.indexOf(b.state));
  return svg(
    // A deep one scrolls, since it could not be read if it shrank.
    last > 4 ? "svg.topology" : "svg.topology.fitted",
    { viewBox: `0 0 ${width} ${rows * ROW}`, width, role: "group", "aria-label": "Exchanges and their queues" },
    layered.map(track),
    edges.map(label),
    nodes.map(box),
  );
}

function exchangeNode({ name, state }) {
  const [title, note] = name.startsWith(SELECTORS) ? [name.slice(SELECTORS.length), "selectors"] : [name, "exchange"];
  return h(`div.node.${state}`, { title: name }, icon("topology"), h("b.clip", title), h("span.clip", note));
}

function queueNode(vhost, { name, state, verdict }) {
  const usual = verdict?.subscription ? "subscription" : "queue";
  const note = verdict?.clause ? ["fails ", h("code", verdict.clause)] : state === "refused" ? verdict.reason : usual;
  return h(
    `a.node.${state}`,
    { href: href("queue", { vhost, name }), title: verdict?.reason ?? name },
    icon({ lit: "good", refused: "bad" }[state] ?? "queues"),
    h("b.clip", verdict?.subscription?.name || name),
    h("span.clip", note),
  );
}
