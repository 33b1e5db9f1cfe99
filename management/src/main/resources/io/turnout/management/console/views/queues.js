// Every queue.

import { heading } from "../parts/blocks.js";
import { listing } from "../parts/listing.js";
import { queueColumns } from "../queue/columns.js";

export function queues(context) {
  const list = listing(context, {
    route: "queues",
    byVhost: true,
    columns: queueColumns(context.vhosts),
    empty: "There are no queues yet. A JMS queue is made when it is first used.",
  });
  return [heading("Queues", "Open one to see its messages, and why they are not moving."), list.element];
}
