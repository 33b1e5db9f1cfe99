// Line icons on a grid of 20.

import { svg } from "../app/dom.js";

const OUTLINES = {
  overview: "M2 11h3.5l2.5-7 4 12 2.5-5H18",
  queues: "M3 5h14M3 10h14M3 15h9",
  subscriptions: "M4 4a12 12 0 0 1 12 12M4 9.5a6.5 6.5 0 0 1 6.5 6.5M4.5 15.5h.01",
  connections: "M7 2v4M13 2v4M4.5 6h11v3a5.5 5.5 0 0 1-11 0zM10 14.5V18",
  topology: "M2 8h4v4H2zM14 3h4v4h-4zM14 13h4v4h-4zM6 10c5 0 3-5 8-5M6 10c5 0 3 5 8 5",
  send: "M18 2 2 8.5l6.5 3 3 6.5zM18 2l-9.5 9.5",
  good: "M4 10.5l4 4 8-9",
  bad: "M5 5l10 10M15 5 5 15",
  warn: "M10 3l8 14H2zM10 8.5v3.5M10 14.5h.01",
  plain: "M10 2.5a7.5 7.5 0 1 0 .01 0M10 9.5V14M10 6.5h.01",
  add: "M10 4v12M4 10h12",
};

export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: OUTLINES[name] }));
}
