// One record in full.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { bytesOf } from "../bytes.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { drawer } from "../parts/dialog.js";
import { badge, stats, toast } from "../parts/page.js";
import { payload, preview } from "../parts/payload.js";
import { table } from "../parts/table.js";
import { messageOf } from "../visit.js";

const SHOWN_BYTES = 128_000;
const DOWNLOAD_BYTES = 16 * 1024 * 1024;
const TRANSACTION_CHECK_MS = 500;
const DOWNLOAD_LIFE_MS = 60_000;

/** @param {{topic: string, topicId: string, partition: number, offset: number}} place */
export async function openRecord({ topic, topicId, partition, offset }) {
  const read = async (/** @type {number} */ maxBytes) => {
    const page = await api.search(topic, { partition, offset, limit: 1, maxBytes });
    const [record] = page.records;
    if (page.topicId !== topicId) throw new Error("The topic has been deleted and created anew.");
    if (record?.offset !== offset) throw new Error(`Offset ${offset} has been deleted or compacted.`);
    return record;
  };
  const record = await read(SHOWN_BYTES).catch((failure) => toast(messageOf(failure)));
  if (!record) return;
  const error = h("p", { class: "error", role: "alert" });
  const download = async (/** @type {'key' | 'value'} */ part) => {
    show(error);
    try {
      save(`${topic}-${partition}-${offset}.${part}`, (await read(DOWNLOAD_BYTES))[part]);
    } catch (failure) {
      show(error, `The ${part} could not be downloaded. ${messageOf(failure)}`);
      error.scrollIntoView({ block: "nearest" });
    }
  };
  const facts = h("dl", { class: "stats small" }, factsOf(record));
  const dialog = drawer(
    `Offset ${format.number(offset)} of ${topic}-${partition}`,
    facts,
    error,
    payload("Key", record.key, () => download("key")),
    payload(record.value ? "Value" : "Value (a tombstone)", record.value, () => download("value")),
    headersOf(record),
  );
  while (dialog.open && record.transaction === "open") {
    await new Promise((resolve) => setTimeout(resolve, TRANSACTION_CHECK_MS));
    // The page behind the dialog makes the same request, and reports a failure.
    const answer = await api.transactionStates(topic, [record]).catch(() => null);
    if (answer) record.transaction = answer.states[0] ?? null;
    show(facts, factsOf(record));
  }
}

/** @param {Api['FoundRecord']} record */
function factsOf({ timestamp, transaction }) {
  return stats({
    Time: format.time(timestamp),
    Timestamp: timestamp,
    ...(transaction && { Transaction: transactionBadge(transaction) }),
  });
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
