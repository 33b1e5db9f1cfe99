// The charts of rates and depth, for the whole broker or one queue.

import { h } from "../app/dom.js";
import { count, rate, rateOf } from "../app/format.js";
import { chart } from "./chart.js";

export function traffic() {
  const rates = chart("Message rates", rate, [
    { label: "In", value: (object) => rateOf(object, "publish") },
    { label: "Delivered", value: (object) => rateOf(object, "deliver_get") },
    { label: "Acknowledged", value: (object) => rateOf(object, "ack") },
  ]);
  const depth = chart("Depth", count, [
    { label: "Ready", value: (totals) => totals.messages_ready },
    { label: "Unacknowledged", value: (totals) => totals.messages_unacknowledged },
    { label: "Scheduled", value: (totals) => totals.messages_scheduled },
  ]);

  function add(object, totals) {
    rates.add(object);
    depth.add(totals);
  }

  return { element: h("div.halves", rates.element, depth.element), add };
}
