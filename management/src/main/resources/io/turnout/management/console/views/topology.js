// A vhost's exchanges, bindings and queues, on which explain lights up the path of an imaginary message.

import { get, path, post } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { count, plural } from "../app/format.js";
import { card, field, heading } from "../parts/blocks.js";
import { draft } from "../parts/draft.js";
import { notice } from "../parts/notice.js";
import { graph, MOST_EDGES } from "../topology/graph.js";
import { picture } from "../topology/picture.js";
import { verdicts } from "../topology/verdicts.js";

export function topology({ params, vhosts }) {
  const message = draft(params, vhosts, "topic");
  const only = h("input", { value: params.queue, placeholder: "Any", spellcheck: "false" });
  const refusal = notice();
  const summary = h("span.faint", { role: "status" });
  const canvas = h("div.canvas");
  const details = h("div");
  let latest = 0;

  /** `asked` is a draft, or null for the picture alone. */
  async function draw(vhost, asked) {
    const turn = ++latest;
    const [bindings, answer] = await Promise.all([
      // In this order the default exchange, which binds every queue, comes last.
      get(path("bindings", vhost), { page: 1, page_size: MOST_EDGES, sort: "source", sort_reverse: true }),
      asked &&
        post(`${asked.route}/explain`, {
          routing_key: asked.key,
          properties: { headers: asked.headers },
          queue: only.value || undefined,
        }),
    ]);
    if (turn !== latest) {
      return;
    }
    const drawn = graph(bindings.items, answer, asked?.exchange);
    const partial = drawn.partial || bindings.page_count > 1;
    const extent = partial
      ? `Part of ${count(bindings.filtered_count)} bindings`
      : plural(bindings.filtered_count, "binding");
    fill(summary, answer && [h("b", reach(answer)), " · "], extent);
    fill(canvas, drawn.nodes.length > 0 ? picture(vhost, drawn) : h("p.empty", "Nothing is bound in this vhost yet."));
    fill(details, answer?.queues.length > 0 && verdicts(vhost, answer));
  }

  const showAll = () => draw(message.vhost.value, null).catch(refusal.show);
  const explain = refusal.guard(() => draw(message.vhost.value, message.read()));
  message.vhost.addEventListener("change", showAll);
  message.target.append(field("Ask about the queue", only), message.add, h("button.primary", "Explain"));
  showAll();
  return [
    heading("Topology", "Describe a message to see where it would go, and why. Nothing is sent."),
    h("form.card.body.stack", { onsubmit: explain }, message.target, message.properties, refusal.element),
    card("Routes", canvas, summary),
    details,
  ];
}

function reach(answer) {
  const matched = answer.queues.filter((queue) => queue.matched).length;
  return answer.routed ? `${plural(matched, "queue")} would get it` : "No queue would get it";
}
