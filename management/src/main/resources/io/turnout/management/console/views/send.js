// Sends a test message.

import { post } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { clock } from "../app/format.js";
import { choice, field, heading, queueLink } from "../parts/blocks.js";
import { draft } from "../parts/draft.js";
import { banner, notice } from "../parts/notice.js";
import { verdicts } from "../topology/verdicts.js";

const CONTENT_TYPES = [
  ["text/plain", "Text"],
  ["application/json", "JSON"],
  ["application/octet-stream", "Bytes, in base64"],
];
const MODES = [
  ["2", "Persistent"],
  ["1", "Non-persistent"],
];

export function send({ params, vhosts }) {
  const message = draft(params, vhosts, "queue");
  const type = choice(CONTENT_TYPES);
  const mode = choice(MODES);
  const body = h("textarea", { rows: 8, spellcheck: "false" });
  const refusal = notice();
  const outcome = h("div.stack.narrow", { role: "status" });

  async function submit() {
    fill(outcome);
    const { vhost, exchange, route, key, headers } = message.read();
    if (type.value === "application/json") {
      checkJson(body.value);
    }
    const addressed = {
      routing_key: key,
      properties: { headers, content_type: type.value, delivery_mode: Number(mode.value) },
    };
    const binary = type.value === "application/octet-stream";
    const { routed } = await post(`${route}/publish`, {
      ...addressed,
      payload: binary ? body.value.replace(/\s/g, "") : body.value,
      payload_encoding: binary ? "base64" : "string",
    });
    if (routed) {
      const where =
        exchange === "amq.default" ? ["It went to ", queueLink(vhost, key), "."] : "At least one queue got it.";
      fill(outcome, banner("good", `Sent at ${clock(Date.now())}`, h("p", where)));
      return;
    }
    fill(outcome, banner("warn", "No queue got it", h("p", "The message was dropped.")));
    const answer = await post(`${route}/explain`, addressed);
    if (answer.queues.length > 0) {
      outcome.append(verdicts(vhost, answer));
    }
  }

  return [
    heading("Send a test message", "It is a real message: consumers will receive it."),
    h(
      "form.card.body.stack.narrow",
      { onsubmit: refusal.guard(submit) },
      message.target,
      message.properties,
      h("div.row", message.add),
      field("Body", body),
      h(
        "div.row.fields.spread",
        h("div.row", field("Content", type), field("Delivery", mode)),
        h("button.primary", "Send"),
      ),
      refusal.element,
    ),
    outcome,
  ];
}

function checkJson(text) {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new Error(`The body is not JSON: ${error.message}. To send it as it is, choose Text.`);
  }
}
