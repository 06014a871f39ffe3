// The Log tab: a diagram of each partition's segments.

/** @import {Api} from 'brooklet-api' */

import { api, Refusal } from "../api.js";
import { h, part, show } from "../dom.js";
import * as format from "../format.js";
import { incompleteListNotice } from "../parts/offline.js";
import { button } from "../parts/page.js";
import { strip } from "../parts/strip.js";
import { pager } from "../parts/table.js";
import { openSegment } from "./segment.js";

const PAGE_PARTITIONS = 8;
const STRIP_SEGMENTS = 16;
/** The padding of the page and of a card, and the card's border. */
const FRAME_PX = 106;

/** @type {import('./topic.js').Tab} */
export async function logTab(visit, topic) {
  const element = h("div");
  /** @type {Map<number, number>} How many of a partition's newest segments are scrolled past. */
  const skips = new Map();
  let first = 0;
  let latest = 0;
  /** @type {() => Promise<void>} */
  const refresh = await visit.keep(async () => {
    const turn = ++latest;
    const [{ partitions }, { offsets, offline }] = await Promise.all([
      api.partitions(topic.name, first, PAGE_PARTITIONS),
      api.offsets(topic.name, first, PAGE_PARTITIONS),
    ]);
    const cards = await Promise.all(
      partitions.map((each) =>
        card(topic.name, each, skips.get(each.partition) ?? 0, offsets, (skip) => {
          skips.set(each.partition, skip);
          refresh();
        }),
      ),
    );
    const go = (/** @type {number} */ next) => {
      first = next;
      refresh();
    };
    if (turn === latest) {
      const isTiered = cards.some((each) => each.classList.contains("tiered"));
      show(
        element,
        legend(topic, isTiered),
        cards,
        incompleteListNotice(offline, "groups"),
        pager({ first, size: PAGE_PARTITIONS, total: topic.partitions }, go),
      );
    }
  });
  return [element];
}

/**
 * @param {string} topic
 * @param {Api['PartitionDetail']} partition
 * @param {number} skip
 * @param {Api['GroupOffset'][]} offsets
 * @param {(skip: number) => void} scroll
 */
async function card(topic, { partition: index, leader }, skip, offsets, scroll) {
  const title = `Partition ${index}`;
  const frame = (/** @type {import('../dom.js').Content} */ bar, /** @type {Node} */ body) =>
    h(
      "section",
      { class: "card partition", "aria-label": title },
      h("div", { class: "bar" }, h("h3", {}, title), bar),
      body,
    );
  try {
    const log = await api.log(topic, index, skip, STRIP_SEGMENTS);
    const { earlier, later, segments } = log;
    const summary = [
      leader === null ? "no leader" : `led by node ${leader}`,
      format.count(earlier + segments.length + later, "segment"),
      ...sizesOf(log),
      `ends at ${format.number(log.endOffset)}`,
    ];
    const steps = earlier + later > 0 && [
      button(`← ${format.number(earlier)} older`, () => scroll(later + STRIP_SEGMENTS), { disabled: earlier === 0 }),
      button(`${format.number(later)} newer →`, () => scroll(Math.max(0, later - STRIP_SEGMENTS)), {
        disabled: later === 0,
      }),
    ];
    const groups = offsets.filter((offset) => offset.partition === index);
    const framed = frame(
      [h("span", { class: "muted grows" }, summary.join(" · ")), steps],
      strip(log, groups, part("main").clientWidth - FRAME_PX, (segment) => openSegment(topic, index, segment, log)),
    );
    framed.classList.toggle("tiered", log.remote !== null);
    return framed;
  } catch (failure) {
    const isOffline = failure instanceof Refusal && failure.status === 409;
    if (!isOffline) throw failure;
    return frame(null, h("p", { class: "error" }, failure.message));
  }
}

/** @param {Api['Log']} log */
function sizesOf({ sizeBytes, remote }) {
  if (remote === null) return [format.size(sizeBytes)];
  const sizes = [`${format.size(sizeBytes)} local`, `${format.size(remote.sizeBytes)} remote`];
  return remote.backlogSegments > 0 ? [...sizes, `${format.size(remote.backlogBytes)} to upload`] : sizes;
}

/**
 * @param {Api['Topic']} topic
 * @param {boolean} isTiered
 */
function legend({ cleanupPolicy }, isTiered) {
  const ofOneTier = cleanupPolicy.includes("compact") ? ["compacted", "dirty"] : ["closed"];
  const states = [...(isTiered ? ["remote", "both tiers", "not uploaded"] : ofOneTier), "active"];
  return h(
    "div",
    { class: "bar legend" },
    states.map((state) => h("span", {}, h("i", { class: `swatch ${state.replace(" ", "-")}` }), state)),
    h("span", {}, h("i", { class: "swatch group" }), "a group's offset"),
    h("span", { class: "muted" }, "Open a segment to see its batches and indexes."),
  );
}
