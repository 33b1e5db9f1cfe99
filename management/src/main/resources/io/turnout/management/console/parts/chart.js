// A line chart of the last minutes. The broker keeps no history, so it begins when the page opens.

import { fill, h, refresh, svg } from "../app/dom.js";
import { clock, short } from "../app/format.js";
import { card } from "./blocks.js";

const SHORTEST_SPAN_MS = 30_000;
const LONGEST_SPAN_MS = 600_000;
// Longer than any rest between polls: the tab was hidden, or the broker away.
const GAP_MS = 30_000;
const SIZE = 1000;

/** A series has a `label` and a function `value` of what is given to `add`. */
export function chart(title, format, series) {
  const legend = h("div.legend");
  const scale = h("div.scale");
  const times = h("div.times");
  const lines = svg("g");
  const cursor = svg("path.cursor");
  const plot = svg(
    "svg.plot",
    {
      viewBox: `0 0 ${SIZE} ${SIZE}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
      onpointermove: (event) => point(event.offsetX / plot.clientWidth),
      onpointerleave: () => point(null),
    },
    svg("path.grid", { d: [0, SIZE / 2, SIZE].map((y) => `M0 ${y}H${SIZE}`).join("") }),
    lines,
    cursor,
  );
  let samples = [];
  let span = SHORTEST_SPAN_MS;
  let pointer = null;

  const xOf = (sample) => SIZE * (1 - (samples.at(-1).time - sample.time) / span);

  function add(reading) {
    const now = Date.now();
    samples = samples.filter((sample) => now - sample.time <= LONGEST_SPAN_MS);
    samples.push({ time: now, values: series.map((one) => one.value(reading) ?? 0) });
    span = Math.max(SHORTEST_SPAN_MS, now - samples[0].time);
    const top = roundUp(Math.max(...samples.flatMap((sample) => sample.values)));
    fill(
      scale,
      [top, top / 2, 0].map((value) => h("span", short(value))),
    );
    fill(
      times,
      [span, span / 2, 0].map((ago) => h("span", clock(now - ago))),
    );
    fill(lines, series.map((_, index) => draw(index, top)).reverse());
    point(pointer);
  }

  function draw(index, top) {
    const at = (sample) => `${xOf(sample).toFixed(1)} ${(SIZE * (1 - sample.values[index] / top)).toFixed(1)}`;
    const paths = unbroken(samples).map((run) => {
      const line = `M${run.map(at).join("L")}h0`;
      return [svg("path.area", { d: `${line}V${SIZE}H${xOf(run[0])}z` }), svg("path.line", { d: line })];
    });
    return svg(`g.series-${index}`, paths, svg("path.tip", { d: `M${at(samples.at(-1))}h0` }));
  }

  /** The legend reads the sample under the pointer, or else the newest. */
  function point(fraction) {
    pointer = fraction;
    if (samples.length === 0) {
      return;
    }
    const distance = (sample) => Math.abs(xOf(sample) - SIZE * (fraction ?? 1));
    const nearest = samples.reduce((best, sample) => (distance(sample) <= distance(best) ? sample : best));
    cursor.setAttribute("d", fraction === null ? "" : `M${xOf(nearest)} 0V${SIZE}`);
    refresh(
      legend,
      series.map((one, index) => h(`span.series-${index}`, one.label, " ", h("b", format(nearest.values[index])))),
    );
  }

  return { element: card(title, h("div.chart", legend, scale, plot, times)), add };
}

function unbroken(samples) {
  const runs = [];
  samples.forEach((sample, index) => {
    if (index === 0 || sample.time - samples[index - 1].time > GAP_MS) {
      runs.push([]);
    }
    runs.at(-1).push(sample);
  });
  return runs;
}

/** The next round number whose half is round too. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * [2, 4, 6, 8, 10].find((step) => step * power >= value);
}
