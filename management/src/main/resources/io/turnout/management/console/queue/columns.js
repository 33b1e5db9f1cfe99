// The columns that lists of queues share.

import { h } from "../app/dom.js";
import { count, duration, rate, rateOf } from "../app/format.js";
import { badge, queueLink } from "../parts/blocks.js";

const LONG_WAIT_MS = 60_000;

/** A guess from the list's figures. The queue's own page asks the broker. */
function state(queue) {
  const waiting = queue.messages_ready > 0;
  if (queue.paused) {
    return badge("Paused", "warn");
  }
  if (waiting && queue.name.startsWith("DLQ.")) {
    return badge("Dead letters", "bad");
  }
  if (waiting && queue.consumers === 0) {
    return badge("No consumer", "warn");
  }
  if (waiting && queue.oldest_ready_age_ms > LONG_WAIT_MS) {
    return badge("Behind", "warn");
  }
  if (rateOf(queue, "deliver_get") > 0) {
    return badge("Flowing", "good");
  }
  return badge(waiting ? "Waiting" : "Idle");
}

function figure(title, sort, value, format) {
  return { title, sort, numeric: true, cell: (queue) => h(value(queue) ? "span" : "span.faint", format(value(queue))) };
}

const plain = (title, name, format = count) => figure(title, name, (queue) => queue[name], format);
const flow = (title, event) =>
  figure(title, `message_stats.${event}_details.rate`, (queue) => rateOf(queue, event), rate);

export const NAME = { title: "Queue", sort: "name", cell: (queue) => queueLink(queue.vhost, queue.name) };
export const VHOST = { title: "Vhost", sort: "vhost", cell: (item) => h("span.clip", item.vhost) };
export const STATE = { title: "State", cell: state };
export const READY = plain("Ready", "messages_ready");
export const UNACKNOWLEDGED = plain("Unacked", "messages_unacknowledged");
export const SCHEDULED = plain("Scheduled", "messages_scheduled");
export const CONSUMERS = plain("Consumers", "consumers");
export const OLDEST = plain("Oldest", "oldest_ready_age_ms", duration);
export const IN = flow("In", "publish");
export const OUT = flow("Out", "deliver_get");

export function queueColumns(vhosts) {
  return [NAME, vhosts.length > 1 && VHOST, STATE, READY, UNACKNOWLEDGED, SCHEDULED, CONSUMERS, OLDEST, IN, OUT];
}
