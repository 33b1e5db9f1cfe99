// One message in full: why it died, its body, its typed properties and its header fields.

import { h } from "../app/dom.js";
import { bytes, literal, moment, plural } from "../app/format.js";
import { badge, facts, queueLink } from "../parts/blocks.js";
import { banner } from "../parts/notice.js";
import { payload } from "./payload.js";

const REASONS = new Map([
  ["delivery_limit", "Out of deliveries"],
  ["rejected", "Rejected"],
  ["expired", "Expired"],
  ["maxlen", "Queue was full"],
]);

// What these say is in the banner.
const DEATH_HEADER = /^x-(first|last)-death-/;

export const deathReason = (death) => REASONS.get(death.reason) ?? death.reason;

export function message(item, vhost, actions) {
  const typed = item.typed_properties.filter(({ name }) => !(item.death && DEATH_HEADER.test(name)));
  const names = new Set(typed.map((property) => property.name));
  const others = Object.entries(item.properties.headers ?? {}).filter(([name]) => !names.has(name));
  return [
    h(
      "div.row.spread",
      h("div.row", badge(item.kind), h("span.faint", bytes(item.payload_bytes))),
      h("div.row", actions),
    ),
    item.death && death(item.death, vhost),
    payload(item),
    h("div.halves", h("div", h("h3", "Properties"), properties(typed)), h("div", h("h3", "Fields"), fields(item))),
    others.length > 0 &&
      h(
        "details",
        h("summary", "Other headers"),
        facts(others.map(([name, value]) => [name, h("code", literal(value))])),
      ),
  ];
}

function death(died, vhost) {
  const [times, when] = died.count === 1 ? ["once", "on"] : [plural(died.count, "time"), "last on"];
  const origin = [`Died ${times} in `, queueLink(vhost, died.queue), `, ${when} ${moment(died.time)}.`];
  const address = [
    "It was sent to ",
    h("code", died.exchange || "amq.default"),
    " with the key ",
    h("code", died.routing_key),
    ".",
  ];
  return banner("bad", deathReason(died), h("p", origin), h("p.faint", address));
}

function properties(typed) {
  if (typed.length === 0) {
    return h("p.faint", "None.");
  }
  return facts(
    typed.map(({ name, type, value }) => [
      name,
      [h("code", type === "string" ? `"${value}"` : value), " ", badge(type)],
    ]),
  );
}

function fields(item) {
  const { properties: basic } = item;
  return facts([
    ["Message ID", basic.message_id],
    ["Correlation ID", basic.correlation_id],
    ["Type", basic.type],
    ["Content type", basic.content_type],
    ["Encoding", basic.content_encoding],
    ["Reply to", basic.reply_to],
    ["Exchange", item.exchange],
    ["Routing key", item.routing_key],
    ["Priority", basic.priority],
    ["Persistent", basic.delivery_mode === 2 ? "Yes" : "No"],
    ["Redelivered", item.redelivered ? "Yes" : null],
    ["Failed deliveries", item.failed_deliveries || null],
    ["User", basic.user_id],
    ["Application", basic.app_id],
    ["Due", item.due_at && moment(item.due_at)],
    ["Expires", item.expires_at && moment(item.expires_at)],
  ]);
}
