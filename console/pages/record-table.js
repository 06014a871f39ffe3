// The rows of a search, with a notice wherever records are missing from them.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */
/** @import {Gap, Search} from './search.js' */

import { h } from "../dom.js";
import * as format from "../format.js";
import { badge, button } from "../parts/page.js";
import { preview } from "../parts/payload.js";
import { numeric, tableOfRows, tableRow } from "../parts/table.js";
import { openRecord, transactionBadge } from "./record.js";
import { isRecord } from "./search.js";

/**
 * @param {string} topic
 * @param {Search} search
 * @param {(gap: Gap) => unknown} fill
 * @param {{gap?: Gap, message: string}} [failure] Of an attempt to fill one.
 */
export function recordTable(topic, { rows, dropped, log }, fill, failure) {
  const columns = columnsOf(topic, log?.topicId ?? "");
  const notice = (/** @type {import('../dom.js').Content[]} */ ...content) =>
    h("tr", { class: "gap" }, h("td", { colspan: columns.length }, ...content));
  const lines = rows.map((row) =>
    isRecord(row)
      ? tableRow(columns, row)
      : notice(
          `Up to ${format.count(sizeOf(row), "more record")} came here, too fast to be shown. `,
          button("Load them", () => fill(row), { class: "link" }),
          failure?.gap === row && h("p", { class: "error", role: "alert" }, failure.message),
        ),
  );
  if (dropped > 0) {
    lines.unshift(notice(`${format.count(dropped, "record")} above made room for these. Search again to go back.`));
  }
  const element = tableOfRows(columns, lines);
  element.classList.add("records");
  return element;
}

/** @param {NonNullable<Search['restart']>} restart */
export function restartMark({ cause, atMs }) {
  const what =
    cause === "recreated"
      ? "The topic began again: it was deleted and created anew, or the broker lost its data."
      : "The topic began again: its log went back to an earlier state, and has been read anew.";
  return h(
    "p",
    { class: "notice", role: "status" },
    `${what} The rows from before were taken off the page at ${format.time(atMs).slice(11, 19)}.`,
  );
}

/** @param {Gap} gap */
function sizeOf({ cursor, since }) {
  return cursor.reduce((sum, offset, partition) => sum + Math.max(0, offset - (since[partition] ?? 0)), 0);
}

/**
 * @param {string} topic
 * @param {string} topicId
 * @returns {Column<Api['FoundRecord']>[]}
 */
function columnsOf(topic, topicId) {
  return [
    numeric("Partition", (record) => record.partition),
    {
      title: "Offset",
      kind: "number",
      cell: ({ partition, offset }) =>
        button(format.number(offset), () => openRecord({ topic, topicId, partition, offset }), {
          class: "link covers",
          "aria-label": `Open offset ${offset} of partition ${partition}`,
        }),
    },
    { title: "Time", kind: "time", cell: (record) => format.time(record.timestamp) },
    { title: "Key", kind: "mono key", cell: (record) => preview(record.key) },
    {
      title: "Value",
      kind: "mono wide",
      cell: ({ value, transaction }) => [
        transaction !== null && transaction !== "committed" && [transactionBadge(transaction), " "],
        value === null ? badge("tombstone", "warn") : preview(value),
      ],
    },
    numeric("Headers", (record) => record.headerCount || null),
  ];
}
