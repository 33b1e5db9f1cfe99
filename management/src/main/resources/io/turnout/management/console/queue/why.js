// The broker's answer to why a queue's head is not moving, with what to do about it.

import { h } from "../app/dom.js";
import { sentence } from "../app/format.js";
import { banner } from "../parts/notice.js";

const CAUSES = {
  empty: ["plain", "Nothing is waiting"],
  moving: ["good", "Messages are moving"],
  paused: ["warn", "Paused", "It still takes messages, and delivers them once it is resumed."],
  "no-consumer": [
    "warn",
    "Stuck: no consumer",
    "Start one, or check the vhost and queue name that the application uses.",
  ],
  "no-credit": [
    "warn",
    "Waiting: the consumers are full",
    "If one of them hangs, closing its connection returns its messages.",
  ],
  selector: [
    "warn",
    "Stuck: no selector takes the first message",
    "Later messages still flow. Start a consumer for it, or move it away.",
  ],
  group: ["warn", "Waiting: the first message's group is busy"],
  standby: ["warn", "Waiting: another consumer has the queue to itself"],
  delay: ["plain", "Nothing is due yet", "Scheduled, under Messages, has the times."],
};
const DEAD_LETTERS = [
  "bad",
  "Dead letters are waiting",
  "Each one says why it died. Replay them once the fault is fixed.",
];

export function why(answer) {
  const parked = answer.cause === "no-consumer" && answer.head?.death;
  const [tone, title, advice] = parked ? DEAD_LETTERS : (CAUSES[answer.cause] ?? ["plain", answer.cause]);
  return banner(tone, title, !parked && h("p", sentence(answer.reason)), advice && h("p.faint", advice));
}
