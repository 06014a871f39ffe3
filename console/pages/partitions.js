// A topic's partitions, and the nodes that have each.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { badge } from "../parts/page.js";
import { numeric, pager, table } from "../parts/table.js";

const PAGE_PARTITIONS = 100;

/** @type {Column<Api['PartitionDetail']>[]} */
const COLUMNS = [
  numeric("Partition", (each) => each.partition),
  {
    title: "Leader",
    kind: "wraps",
    cell: ({ leader, error }) => [
      leader === null ? badge("None", "bad") : `Node ${leader}`,
      error !== null && [" ", badge("offline", "bad"), ` ${error}`],
    ],
  },
  {
    title: "Replicas",
    kind: "wraps",
    cell: ({ replicas, reassignment }) =>
      reassignment === null
        ? replicas.join(", ")
        : [reassignment.from.join(", "), " ", badge(`moving to ${reassignment.to.join(", ")}`, "info")],
  },
  { title: "In sync", value: (each) => each.inSync.join(", ") || "–" },
  numeric("Start", (each) => each.startOffset),
  numeric("End", (each) => each.endOffset),
  numeric("Size", (each) => each.sizeBytes, format.size),
];

/** @type {Column<Api['PartitionDetail']>} */
const RAFT_GROUP = { title: "Raft group", value: (each) => each.raftGroup };

/** @type {import('./topic.js').Tab} */
export async function partitionsTab(visit, topic) {
  const element = h("div");
  let first = 0;
  const go = (/** @type {number} */ next) => {
    first = next;
    refresh();
  };
  const refresh = await visit.keep(async () => {
    const asked = first;
    const { partitions } = await api.partitions(topic.name, asked, PAGE_PARTITIONS);
    if (asked !== first) return;
    const columns = partitions.some((each) => each.raftGroup !== null) ? COLUMNS.toSpliced(4, 0, RAFT_GROUP) : COLUMNS;
    show(element, table(columns, partitions), pager({ first, size: PAGE_PARTITIONS, total: topic.partitions }, go));
  });
  return [element];
}
