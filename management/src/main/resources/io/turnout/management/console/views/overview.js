// The first page: alarms, totals, charts and the deepest queues. The benchmark's Watchers makes the same requests.

import { get } from "../app/api.js";
import { h, refresh } from "../app/dom.js";
import { bytes, count, duration, plural } from "../app/format.js";
import { poll } from "../app/poll.js";
import { href } from "../app/route.js";
import { card, heading, tile } from "../parts/blocks.js";
import { members } from "../parts/members.js";
import { banner, notice } from "../parts/notice.js";
import { table } from "../parts/table.js";
import { traffic } from "../parts/traffic.js";
import { queueColumns } from "../queue/columns.js";

const DEEPEST = { sort: "messages", sort_reverse: true };
const ALARMS = {
  memory: [
    "Memory alarm: publishers are blocked",
    "Look for consumers with no prefetch limit, and for long transactions.",
  ],
  disk: ["Disk alarm: publishers are blocked", "Free some space, or consume or purge the deepest queues."],
};

export function overview({ vhosts, signal }) {
  const subtitle = h("span", "\u00a0");
  const trouble = notice();
  const alarms = h("div.stack", { role: "alert" });
  const tiles = h("div.tiles");
  const cluster = members();
  const charts = traffic();
  const deepest = table({
    columns: queueColumns(vhosts),
    key: (queue) => JSON.stringify([queue.vhost, queue.name]),
    empty: "There are no queues yet. A JMS queue is made when it is first used.",
  });

  function show([broker, queues]) {
    const { queue_totals: messages, object_totals: objects } = broker;
    refresh(subtitle, `Turnout ${broker.product_version}, up for ${duration(broker.uptime)}`);
    refresh(
      alarms,
      broker.alarms.map((name) => banner("bad", ALARMS[name][0], h("p", ALARMS[name][1]))),
    );
    refresh(
      tiles,
      tile("Ready", count(messages.messages_ready), `${count(messages.messages_scheduled)} more scheduled`),
      tile("Unacknowledged", count(messages.messages_unacknowledged), plural(objects.consumers, "consumer")),
      tile("Queues", count(objects.queues), plural(objects.exchanges, "exchange")),
      tile("Connections", count(objects.connections), plural(objects.channels, "channel")),
      tile("Message memory", bytes(broker.memory_used), `of ${bytes(broker.memory_limit)}`),
    );
    cluster.show(broker.cluster);
    charts.add(broker, messages);
    deepest.show(queues.items);
  }

  const load = () => Promise.all([get("overview"), get("queues", { page: 1, page_size: 8, ...DEEPEST })]);
  poll({ signal, notice: trouble, load, show });
  return [
    heading("Overview", subtitle),
    trouble.element,
    alarms,
    tiles,
    cluster.element,
    charts.element,
    card("Deepest queues", deepest.element, h("a", { href: href("queues", DEEPEST) }, "All queues")),
  ];
}
