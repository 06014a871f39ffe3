// Draws one partition's segments as a row of tiles, with a labelled pin at each notable offset.

/** @import {Api} from 'brooklet-api' */

import { h } from "../dom.js";
import * as format from "../format.js";

/** @typedef {{segment: Api['Segment'], left: number, width: number}} Tile In percent of the strip. */
/** @typedef {{title: string, offset: number, kind: string}} Pin */

/** A small segment keeps this share of the largest one's width, so that it can be read and clicked. */
const MIN_WEIGHT = 0.6;
/** What a tile's labels need: a word such as "compacted", or its offset. */
const MIN_TILE_PX = 82;
const CHARACTER_PX = 8;
const PADDING_PX = 16;
/** The most room that a pin's label may take, in percent. */
const MAX_LABEL_WIDTH = 50;
const MAX_GROUPS = 8;

/**
 * Segments that would be too narrow for their labels go on in further rows.
 * @param {Api['Log']} log
 * @param {Api['GroupOffset'][]} groups
 * @param {number} widthPx
 * @param {(segment: Api['Segment']) => void} open
 */
export function strip(log, groups, widthPx, open) {
  if (log.segments.length === 0) return h("p", { class: "muted" }, "Its first record will begin a segment.");
  const rows = layOut(log.segments, widthPx);
  const own = [
    { title: "log start", offset: log.startOffset, kind: "start" },
    {
      title: "last stable",
      offset: log.lastStableOffset,
      kind: log.lastStableOffset < log.endOffset ? "held" : "stable",
    },
  ];
  const readers = [...groups]
    .sort((a, b) => a.offset - b.offset)
    .slice(0, MAX_GROUPS)
    .map(({ group, offset }) =>
      offset > log.endOffset
        ? { title: `past the end: ${format.name(group)}`, offset, kind: "held" }
        : { title: format.name(group), offset, kind: "group" },
    );
  const rowOf = (/** @type {Pin} */ { offset }) =>
    rows.findLast((tiles) => tiles.some(({ segment }) => segment.baseOffset <= offset)) ?? rows[0];
  const draw = (/** @type {Tile[]} */ tiles) => [
    pins(
      own.filter((pin) => rowOf(pin) === tiles),
      tiles,
      widthPx,
      "above",
    ),
    h(
      "div",
      { class: "strip" },
      tiles.map((each) => tile(each, log, open)),
    ),
    pins(
      readers.filter((pin) => rowOf(pin) === tiles),
      tiles,
      widthPx,
      "below",
    ),
  ];
  return h(
    "div",
    { class: "picture" },
    rows.map(draw),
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

/**
 * @param {Api['Segment'][]} segments
 * @param {number} widthPx
 * @returns {Tile[][]} The fewest rows in which every label fits. All are drawn to one scale.
 */
function layOut(segments, widthPx) {
  const largest = Math.max(1, ...segments.map((segment) => segment.sizeBytes));
  const weightOf = (/** @type {Api['Segment']} */ segment) => Math.max(MIN_WEIGHT, segment.sizeBytes / largest);
  const fits = (/** @type {Tile} */ { segment, width }) =>
    (width * widthPx) / 100 >= Math.max(MIN_TILE_PX, textPx(format.number(segment.baseOffset)));
  for (let count = 1; ; count++) {
    const length = Math.ceil(segments.length / count);
    const runs = Array.from({ length: Math.ceil(segments.length / length) }, (_, row) =>
      segments.slice(row * length, (row + 1) * length),
    );
    const total = Math.max(...runs.map((run) => run.reduce((sum, segment) => sum + weightOf(segment), 0)));
    const rows = runs.map((run) => {
      let right = 0;
      return run.map((segment) => {
        const width = (100 * weightOf(segment)) / total;
        right += width;
        return { segment, left: right - width, width };
      });
    });
    if (length === 1 || rows.flat().every(fits)) return rows;
  }
}

/** @param {string} text */
function textPx(text) {
  return text.length * CHARACTER_PX + PADDING_PX;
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
 * @param {number} widthPx
 * @param {string} side
 */
function pins(all, tiles, widthPx, side) {
  /** @type {number[]} */
  const laneEnds = [];
  const drawn = all.map(({ title, offset, kind }) => {
    const { at, beyond } = positionOf(offset, tiles);
    const width = Math.min(MAX_LABEL_WIDTH, (100 * textPx(`${beyond}${title} ${format.number(offset)}`)) / widthPx);
    const flipped = at > 100 - width;
    const left = flipped ? at - width : at;
    const free = laneEnds.findIndex((end) => end <= left);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = left + width;
    const edge = flipped ? `right: ${(100 - at).toFixed(2)}%` : `left: ${at.toFixed(2)}%`;
    return h(
      "div",
      {
        class: `pin ${kind}${flipped ? " flipped" : ""}`,
        style: `${edge}; --lane: ${lane}; max-width: ${width.toFixed(2)}%`,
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
