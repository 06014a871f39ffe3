// A segment's batches and index entries, a page at a time.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { api, path } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { drawer } from "../parts/dialog.js";
import { badge, button, emptyState, stats } from "../parts/page.js";
import { expiryOf, stateOf } from "../parts/strip.js";
import { numeric, table } from "../parts/table.js";
import { messageOf } from "../visit.js";

/** @type {Column<Api['OffsetEntry']>[]} */
const OFFSET_COLUMNS = [numeric("Offset", (entry) => entry.offset), numeric("Position", (entry) => entry.position)];

/** @type {Column<Api['TimeEntry']>[]} */
const TIME_COLUMNS = [
  { title: "Time", kind: "time", cell: (entry) => format.time(entry.timestamp) },
  numeric("Offset", (entry) => entry.offset),
];

/**
 * @param {string} topic
 * @param {number} partition
 * @param {Api['Segment']} segment
 * @param {Api['Log']} log
 */
export function openSegment(topic, partition, segment, log) {
  const contents = h("div", { class: "stack" });
  const error = h("p", { class: "error", role: "alert" });
  /** @param {number[]} trail Where each page up to this one begins. */
  const load = async (trail) => {
    show(error);
    try {
      const page = await api.segment(topic, partition, segment.baseOffset, trail.at(-1) ?? segment.baseOffset);
      const { nextOffset } = page;
      const steps = (trail.length > 0 || nextOffset !== null) && [
        button("Previous", () => load(trail.slice(0, -1)), { disabled: trail.length === 0 }),
        button("Next", () => nextOffset !== null && load([...trail, nextOffset]), { disabled: nextOffset === null }),
      ];
      show(
        contents,
        h("div", { class: "bar" }, h("h3", { class: "grows" }, "Batches"), steps),
        page.batches.length > 0
          ? table(batchColumns(topic, partition), page.batches)
          : emptyState("This segment is empty", "The next batch will be written here."),
        segment.tier === "remote"
          ? h("p", { class: "muted" }, "Its indexes are in the remote tier, and are not shown.")
          : h(
              "div",
              { class: "halves" },
              index("Offset index", OFFSET_COLUMNS, page.offsetIndex),
              index("Time index", TIME_COLUMNS, page.timeIndex),
            ),
      );
    } catch (failure) {
      show(error, messageOf(failure));
    }
  };
  const facts = stats({
    State: stateOf(segment, log),
    Size: format.size(segment.sizeBytes),
    "Newest record": format.time(segment.newestTimestamp),
    Expires: expiryOf(segment),
  });
  const file = `${topic}-${partition}/${String(segment.baseOffset).padStart(20, "0")}.log`;
  drawer(file, h("dl", { class: "stats small" }, facts), error, contents);
  load([]);
}

/**
 * @template Entry
 * @param {string} title
 * @param {Column<Entry>[]} columns
 * @param {Entry[]} entries
 */
function index(title, columns, entries) {
  const none = "No entry points to these batches. One is made for each index.interval.bytes of the log.";
  return h(
    "section",
    { "aria-label": title },
    h("h3", {}, title),
    entries.length > 0 ? table(columns, entries) : h("p", { class: "muted" }, none),
  );
}

/**
 * @param {string} topic
 * @param {number} partition
 * @returns {Column<Api['Batch']>[]}
 */
function batchColumns(topic, partition) {
  return [
    {
      title: "Offsets",
      cell: ({ baseOffset, lastOffset }) =>
        h(
          "a",
          { href: path`#/topics/${topic}/records?partition=${partition}&offset=${baseOffset}` },
          format.number(baseOffset) + (lastOffset > baseOffset ? `–${format.number(lastOffset)}` : ""),
        ),
    },
    numeric("Position", (batch) => batch.position),
    numeric("Records", (batch) => batch.records),
    numeric("Size", (batch) => batch.sizeBytes, format.size),
    { title: "Codec", value: (batch) => batch.compression },
    {
      title: "Producer / epoch / sequence",
      cell: ({ producerId, producerEpoch, baseSequence }) =>
        producerId === null ? "–" : `${producerId} / ${producerEpoch} / ${baseSequence ?? "–"}`,
    },
    {
      title: "Kind",
      cell: ({ marker, transactional }) => {
        if (marker) return badge(`${marker} marker`, marker === "commit" ? "good" : "bad");
        return transactional ? badge("transactional", "info") : "plain";
      },
    },
  ];
}
