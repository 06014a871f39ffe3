// One record in full.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { bytesOf } from "../bytes.js";
import { h } from "../dom.js";
import * as format from "../format.js";
import { drawer } from "../parts/dialog.js";
import { badge, stats, toast } from "../parts/page.js";
import { payload, preview } from "../parts/payload.js";
import { table } from "../parts/table.js";
import { messageOf } from "../visit.js";

const SHOWN_BYTES = 128_000;
const DOWNLOAD_BYTES = 16 * 1024 * 1024;
const DOWNLOAD_LIFE_MS = 60_000;

/**
 * @param {string} topic
 * @param {number} partition
 * @param {number} offset
 */
export function openRecord(topic, partition, offset) {
  const read = async (/** @type {number} */ maxBytes) => {
    const [record] = (await api.search(topic, { partition, offset, limit: 1, maxBytes })).records;
    if (record?.offset !== offset) throw new Error(`Offset ${offset} has been deleted or compacted.`);
    return record;
  };
  const complain = (/** @type {unknown} */ failure) => toast(messageOf(failure));
  const download = (/** @type {'key' | 'value'} */ part) =>
    read(DOWNLOAD_BYTES).then((record) => save(`${topic}-${partition}-${offset}.${part}`, record[part]), complain);
  read(SHOWN_BYTES).then((record) => {
    drawer(
      `Offset ${format.number(offset)} of ${topic}-${partition}`,
      h(
        "dl",
        { class: "stats small" },
        stats({
          Time: format.time(record.timestamp),
          Timestamp: record.timestamp,
          ...(record.transaction && { Transaction: transactionBadge(record.transaction) }),
        }),
      ),
      payload("Key", record.key, () => download("key")),
      payload(record.value ? "Value" : "Value (a tombstone)", record.value, () => download("value")),
      headersOf(record),
    );
  }, complain);
}

/** @param {'open' | 'committed' | 'aborted'} fate */
export function transactionBadge(fate) {
  if (fate === "open") return badge("uncommitted", "warn");
  return badge(fate, fate === "aborted" ? "bad" : "good");
}

/** @param {Api['FoundRecord']} record */
function headersOf({ headers, headerCount }) {
  /** @type {import('../parts/table.js').Column<Api['FoundHeader']>[]} */
  const columns = [
    { title: "Name", kind: "mono", cell: (header) => format.name(header.key) },
    { title: "Value", kind: "mono wraps", cell: (header) => preview(header.value) },
  ];
  const title =
    headers.length < headerCount ? `Headers: ${headers.length} of ${format.number(headerCount)}` : "Headers";
  return headerCount > 0 && h("section", {}, h("h3", {}, title), table(columns, headers));
}

/**
 * @param {string} fileName
 * @param {Api['Excerpt'] | null} excerpt
 */
function save(fileName, excerpt) {
  const href = URL.createObjectURL(new Blob(excerpt ? [bytesOf(excerpt)] : [], { type: "application/octet-stream" }));
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
