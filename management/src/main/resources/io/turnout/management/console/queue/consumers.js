// A queue's consumers, each with why it does not take the head.

import { h, refresh } from "../app/dom.js";
import { count, sentence } from "../app/format.js";
import { href } from "../app/route.js";
import { card, code } from "../parts/blocks.js";
import { table } from "../parts/table.js";

const MOST = 50;

const connectionOf = (consumer) => consumer.channel_details.connection_name;

export function consumers() {
  const note = h("span.faint");
  const rows = table({
    empty: "No consumers.",
    columns: [
      { title: "Consumer", cell: (consumer) => code(consumer.consumer_tag) },
      {
        title: "Connection",
        cell: (consumer) =>
          h("a.clip", { href: href("connections", { name: connectionOf(consumer) }) }, connectionOf(consumer)),
      },
      { title: "Selector", cell: (consumer) => code(consumer.selector) },
      { title: "Prefetch", numeric: true, cell: (consumer) => count(consumer.prefetch_count || null) },
      { title: "Unacked", numeric: true, cell: (consumer) => count(consumer.messages_unacknowledged) },
      { title: "Verdict on the first message", cell: (consumer) => h("span.wrap", sentence(consumer.reason ?? "–")) },
    ],
  });

  function show(all, verdicts) {
    const reasonOf = (consumer) =>
      verdicts.find((one) => one.consumer_tag === consumer.consumer_tag && one.connection === connectionOf(consumer))
        ?.reason;
    rows.show(all.slice(0, MOST).map((consumer) => ({ ...consumer, reason: reasonOf(consumer) })));
    refresh(note, all.length > MOST && `The first ${MOST} of ${count(all.length)}`);
  }

  return { element: card("Consumers", rows.element, note), show };
}
