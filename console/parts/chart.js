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
      h("span", {}, samples.at(-1)?.lag === null ? "The lag is unknown" : "Sampled while the console is open"),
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
  const pointOf = (/** @type {number} */ atMs, /** @type {number} */ lag) =>
    [100 - (100 * (nowMs - atMs)) / spanMs, 100 - (100 * lag) / top].map((each) => each.toFixed(1));
  /** @type {string[][][]} The line is broken where the lag is unknown. */
  const runs = [[]];
  for (const { atMs, lag } of samples) {
    if (lag === null) runs.push([]);
    else runs.at(-1)?.push(...(samples.length === 1 ? [pointOf(atMs - spanMs, lag)] : []), pointOf(atMs, lag));
  }
  const [from, to] = [samples[0]?.lag, samples.at(-1)?.lag].map((lag) => lag?.toLocaleString("en") ?? "unknown");
  const label = `Lag from ${from} to ${to}`;
  return svg(
    "svg",
    { class: kind, viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    kind === "plot" && svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    runs.filter((points) => points.length > 0).map(area),
  );
}

/** @param {string[][]} points */
function area(points) {
  const line = points.map((point) => point.join()).join(" ");
  return [
    svg("polygon", { points: `${points[0]?.[0]},100 ${line} ${points.at(-1)?.[0]},100` }),
    svg("polyline", { points: line }),
  ];
}

/** @param {Sample[]} samples */
function spanOf(samples) {
  return Math.max(MIN_SPAN_MS, (samples.at(-1)?.atMs ?? 0) - (samples[0]?.atMs ?? 0));
}

/** @param {Sample[]} samples The result is a round, even number above them all. */
function topOf(samples) {
  const most = samples.reduce((high, { lag }) => Math.max(high, lag ?? 0), 1);
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return step * (Math.floor(most / step) + 1);
}
