// How a queue is declared and bound.

import { get } from "../app/api.js";
import { h, refresh } from "../app/dom.js";
import { count, literal } from "../app/format.js";
import { card, code, facts } from "../parts/blocks.js";
import { table } from "../parts/table.js";

const MOST_BINDINGS = 20;

const pairs = (fields) => Object.entries(fields ?? {}).map(([name, value]) => [name, literal(value)]);

export function settings(route) {
  const declared = h("div.body");
  const note = h("span.faint");
  const bindings = table({
    empty: "No bindings.",
    columns: [
      { title: "Exchange", cell: (binding) => code(binding.source || "amq.default") },
      { title: "Key", cell: (binding) => code(binding.routing_key) },
      {
        title: "Arguments",
        cell: (binding) =>
          code(
            pairs(binding.arguments)
              .map((pair) => pair.join(": "))
              .join(", "),
          ),
      },
    ],
  });

  get(`${route}/bindings`, { page: 1, page_size: MOST_BINDINGS }).then(
    (page) => {
      bindings.show(page.items);
      refresh(note, page.page_count > 1 && `The first ${MOST_BINDINGS} of ${count(page.filtered_count)}`);
    },
    (error) => bindings.show([], error.message),
  );

  function show(queue) {
    const { subscription } = queue;
    refresh(
      declared,
      facts([
        ["Type", queue.type],
        ["Subscription", subscription?.name],
        ["Client ID", subscription?.client_id],
        ["Topic", subscription?.topic],
        ["Selector", subscription?.selector],
        ["Policy", queue.policy],
        ...pairs(queue.effective_policy_definition),
        ...pairs(queue.arguments),
      ]),
    );
  }

  return { element: h("div.halves", card("Settings", declared), card("Bindings", bindings.element, note)), show };
}
