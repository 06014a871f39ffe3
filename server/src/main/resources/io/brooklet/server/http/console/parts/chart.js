// Lag over time, as a chart and as a sparkline.

/** @import {Sample} from '../lag.js' */

import { h, svg } from "../dom.js";
import * as format from "../format.js";

const MIN_SPAN_MS = 1000;

/** @param {Sample[]} samples */
export function sparkline(samples) {
  return plot(samples, "sparkline");
}

/** @param {Sample[]} samples */
export function lagChart(samples) {
  const top = topOf(samples);
  const marks = [top, top / 2, 0].map((lag) => h("span", {}, format.number(lag)));
  return h(
    "figure",
    { class: "card chart" },
    h("div", { class: "scale" }, marks),
    plot(samples, "plot"),
    h(
      "figcaption",
      {},
      h("span", {}, `${format.duration(spanOf(samples))} ago`),
      h("span", {}, "Sampled while the console is open"),
      h("span", {}, "now"),
    ),
  );
}

/**
 * @param {Sample[]} samples
 * @param {string} kind
 */
function plot(samples, kind) {
  const top = topOf(samples);
  const spanMs = spanOf(samples);
  const nowMs = samples.at(-1)?.atMs ?? 0;
  const points = samples.map(({ atMs, lag }) => [100 - (100 * (nowMs - atMs)) / spanMs, 100 - (100 * lag) / top]);
  if (points.length === 1) points.unshift([0, points[0]?.[1] ?? 100]);
  const line = points.map((point) => point.map((each) => each.toFixed(1)).join()).join(" ");
  const label = `Lag from ${format.number(samples[0]?.lag ?? null)} to ${format.number(samples.at(-1)?.lag ?? null)}`;
  return svg(
    "svg",
    { class: kind, viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    kind === "plot" && svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("polygon", { points: `${points[0]?.[0] ?? 100},100 ${line} 100,100` }),
    svg("polyline", { points: line }),
  );
}

/** @param {Sample[]} samples */
function spanOf(samples) {
  return Math.max(MIN_SPAN_MS, (samples.at(-1)?.atMs ?? 0) - (samples[0]?.atMs ?? 0));
}

/** @param {Sample[]} samples The result is a round, even number above them all. */
function topOf(samples) {
  const most = samples.reduce((high, { lag }) => Math.max(high, lag), 1);
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return step * (Math.floor(most / step) + 1);
}
