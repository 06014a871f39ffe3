// One partition's segments as a strip, with pins for the offsets that matter.

/** @import {Api} from 'brooklet-api' */

import { h } from "../dom.js";
import * as format from "../format.js";

/** @typedef {{segment: Api['Segment'], left: number, width: number}} Tile In percent of the strip. */
/** @typedef {{title: string, offset: number, kind: string}} Pin */

/** A small segment keeps this share of the largest one's width, so that it can be read and hit. */
const MIN_WEIGHT = 0.6;
/** The room that a pin's label may take, in percent. */
const LABEL_WIDTH = 20;
const MAX_GROUPS = 8;

/**
 * @param {Api['Log']} log
 * @param {Api['GroupOffset'][]} groups
 * @param {(segment: Api['Segment']) => void} open
 */
export function strip(log, groups, open) {
  if (log.segments.length === 0) return h("p", { class: "muted" }, "Its first record will begin a segment.");
  const tiles = layOut(log.segments);
  const own = [
    { title: "log start", offset: log.startOffset, kind: "start" },
    {
      title: "last stable",
      offset: log.lastStableOffset,
      kind: log.lastStableOffset < log.endOffset ? "held" : "stable",
    },
  ];
  const readers = [...groups].sort((a, b) => a.offset - b.offset).slice(0, MAX_GROUPS);
  return h(
    "div",
    { class: "picture" },
    pins(own, tiles, "above"),
    h(
      "div",
      { class: "strip" },
      tiles.map((each) => tile(each, log, open)),
    ),
    pins(
      readers.map(({ group, offset }) => ({ title: format.name(group), offset, kind: "group" })),
      tiles,
      "below",
    ),
    groups.length > MAX_GROUPS &&
      h("p", { class: "muted" }, `${format.count(groups.length - MAX_GROUPS, "more group")} further on`),
  );
}

/**
 * @param {Api['Segment']} segment
 * @param {Api['Log']} log
 */
export function stateOf({ active, tier, baseOffset, endOffset }, { cleanedOffset, remote }) {
  if (active) return "active";
  if (tier !== "local") return tier === "both" ? "both tiers" : "remote";
  if (remote !== null) return "not uploaded";
  if (cleanedOffset === null) return "closed";
  if (cleanedOffset >= endOffset) return "compacted";
  return cleanedOffset > baseOffset ? "partly compacted" : "dirty";
}

/** @param {Api['Segment']} segment */
export function expiryOf({ expiresInMs }) {
  if (expiresInMs === null) return "never";
  return expiresInMs > 0 ? `in ${format.duration(expiresInMs)}` : "now";
}

/** @param {Api['Segment'][]} segments */
function layOut(segments) {
  const largest = Math.max(1, ...segments.map((segment) => segment.sizeBytes));
  const weightOf = (/** @type {Api['Segment']} */ segment) => Math.max(MIN_WEIGHT, segment.sizeBytes / largest);
  const total = segments.reduce((sum, segment) => sum + weightOf(segment), 0);
  let right = 0;
  return segments.map((segment) => {
    const width = (100 * weightOf(segment)) / total;
    right += width;
    return { segment, left: right - width, width };
  });
}

/**
 * @param {Tile} placed
 * @param {Api['Log']} log
 * @param {(segment: Api['Segment']) => void} open
 */
function tile({ segment, width }, log, open) {
  const state = stateOf(segment, log);
  const size = format.size(segment.sizeBytes);
  const label = `Segment ${segment.baseOffset}: ${state}, ${size}, expires ${expiryOf(segment)}`;
  const cleaned = 100 * shareOf(segment, log.cleanedOffset ?? 0);
  return h(
    "button",
    {
      type: "button",
      class: `tile ${state.replace(" ", "-")}`,
      style: `width: ${width.toFixed(3)}%; --cleaned: ${cleaned.toFixed(1)}%`,
      title: label,
      "aria-label": label,
      onclick: () => open(segment),
    },
    h("strong", {}, format.number(segment.baseOffset)),
    h("span", {}, size),
    h("span", {}, segment.expiresInMs === null ? state : [h("i", {}, "expires "), expiryOf(segment)]),
  );
}

/**
 * Each pin takes the first lane in which its label covers no other.
 * @param {Pin[]} all In the order of their offsets.
 * @param {Tile[]} tiles
 * @param {string} side
 */
function pins(all, tiles, side) {
  /** @type {number[]} */
  const laneEnds = [];
  const drawn = all.map(({ title, offset, kind }) => {
    const { at, beyond } = positionOf(offset, tiles);
    const flipped = at > 100 - LABEL_WIDTH;
    const left = flipped ? at - LABEL_WIDTH : at;
    const free = laneEnds.findIndex((end) => end <= left);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = left + LABEL_WIDTH;
    const edge = flipped ? `right: ${(100 - at).toFixed(2)}%` : `left: ${at.toFixed(2)}%`;
    return h(
      "div",
      {
        class: `pin ${kind}${flipped ? " flipped" : ""}`,
        style: `${edge}; --lane: ${lane}; max-width: ${LABEL_WIDTH}%`,
      },
      h("span", { title }, beyond + title),
      h("strong", {}, format.number(offset)),
    );
  });
  return h("div", { class: `pins ${side}`, style: `--lanes: ${laneEnds.length}` }, drawn);
}

/**
 * An offset outside the segments that are shown stands at the nearer edge, with an arrow.
 * @param {number} offset
 * @param {Tile[]} tiles
 */
function positionOf(offset, tiles) {
  const found = tiles.findLast(({ segment }) => segment.baseOffset <= offset);
  if (!found) return { at: 0, beyond: "← " };
  const at = found.left + found.width * shareOf(found.segment, offset);
  return { at, beyond: offset > found.segment.endOffset ? "→ " : "" };
}

/**
 * @param {Api['Segment']} segment
 * @param {number} offset
 */
function shareOf({ baseOffset, endOffset }, offset) {
  return Math.min(1, Math.max(0, (offset - baseOffset) / Math.max(1, endOffset - baseOffset)));
}
