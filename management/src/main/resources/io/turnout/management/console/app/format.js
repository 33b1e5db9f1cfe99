// Figures and times for people.

const NONE = "–";
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const FINE = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const MOMENT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
const CLOCK = new Intl.DateTimeFormat("en", { timeStyle: "medium", hourCycle: "h23" });
const SPANS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
];
const SIZES = ["B", "KiB", "MiB", "GiB", "TiB"];

export const count = (number) => (number == null ? NONE : WHOLE.format(number));

export const short = (number) => SHORT.format(number);

export const rate = (number) => `${(number < 100 ? FINE : WHOLE).format(number)}/s`;

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const clock = (millis) => CLOCK.format(millis);

/** The rate of one of an object's `message_stats`. */
export const rateOf = (object, event) => object.message_stats?.[`${event}_details`]?.rate ?? 0;

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Takes epoch milliseconds or ISO 8601. A sender can put any number there. */
export function moment(time) {
  const date = new Date(time);
  return time == null ? NONE : Number.isNaN(date.getTime()) ? String(time) : MOMENT.format(date);
}

export function duration(millis) {
  if (millis == null) {
    return NONE;
  }
  const [unit, size] = SPANS.find(([, span]) => millis >= 2 * span) ?? ["s", 1000];
  return `${count(Math.floor(Math.max(0, millis) / size))} ${unit}`;
}

export function bytes(number) {
  const power = Math.min(Math.floor(Math.log2(Math.max(number, 1)) / 10), SIZES.length - 1);
  return `${FINE.format(number / 1024 ** power)} ${SIZES[power]}`;
}

/** The value of an argument or a header. */
export const literal = (value) => (typeof value === "string" ? value : JSON.stringify(value));
