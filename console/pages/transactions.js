// The transactions that have begun and are not complete.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { incompleteListNotice } from "../parts/offline.js";
import { badge, emptyState, heading } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";

/** @type {import('../parts/table.js').Column<Api['Transaction']>[]} */
const COLUMNS = [
  { title: "Transactional id", kind: "wraps", value: (open) => format.name(open.transactionalId) },
  { title: "State", value: (open) => open.state, cell: (open) => badge(open.state, "warn") },
  { title: "Partitions", kind: "wraps", value: (open) => format.partitions(open.partitions) },
  numeric("Producer", (open) => open.producerId, String),
  numeric("Epoch", (open) => open.producerEpoch),
  numeric("Open for", (open) => open.ageMs, format.duration),
  numeric("Timeout", (open) => open.timeoutMs, format.duration),
];

/** @param {import('../visit.js').Visit} visit */
export async function transactionsPage(visit) {
  const incomplete = h("div");
  const list = new LiveTable(
    COLUMNS,
    () =>
      !incomplete.hasChildNodes() &&
      emptyState(
        "No open transactions",
        "One is listed from its first write until it commits or aborts. Meanwhile it holds back read_committed consumers.",
      ),
  );
  await visit.keep(async () => {
    const { transactions, offline } = await api.transactions();
    show(incomplete, incompleteListNotice(offline, "transactions"));
    list.update(transactions);
  });
  return [heading({ title: "Open transactions" }), incomplete, h("div", { class: "bar" }, list.filter), list.element];
}
