// What explain says of each queue, in words.

import { h } from "../app/dom.js";
import { badge, card, code, queueLink } from "../parts/blocks.js";
import { table } from "../parts/table.js";

const MOST = 200;

export function verdicts(vhost, answer) {
  const rows = table({
    columns: [
      { title: "Queue", cell: (queue) => queueLink(vhost, queue.name, queue.subscription?.name || queue.name) },
      { title: "Gets it", cell: (queue) => (queue.matched ? badge("Yes", "good") : badge("No", "bad")) },
      { title: "Failing clause", cell: (queue) => code(queue.clause) },
      { title: "Why", cell: (queue) => (queue.matched ? h("span.faint", "it matches") : h("span.wrap", queue.reason)) },
    ],
  });
  rows.show([...answer.queues].sort((a, b) => b.matched - a.matched).slice(0, MOST));
  const partial = answer.truncated || answer.queues.length > MOST;
  return card(
    "Verdicts",
    rows.element,
    partial && h("span.faint", "Some queues are left out. On the Topology page you can ask about one."),
  );
}
