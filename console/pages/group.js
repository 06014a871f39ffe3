// A group: its lag, its members and its offset in each partition.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { lagHistory, noteLag } from "../lag.js";
import { lagChart } from "../parts/chart.js";
import { ask } from "../parts/dialog.js";
import { lagBadges, totalLag } from "../parts/lag.js";
import { button, emptyState, heading, section, stats, toast, topicLink } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";
import { groupNotices, isBeforeStart, isPastEnd } from "./group-notices.js";
import { stateBadge } from "./groups.js";
import { resetOffsets } from "./reset.js";

const MAX_READERS = 3;

/** @type {Column<Api['Member']>[]} */
const MEMBER_COLUMNS = [
  { title: "Client", kind: "wraps", value: (member) => format.name(member.clientId) },
  { title: "Member", kind: "mono wraps", value: (member) => format.name(member.memberId) },
  { title: "Assignment", kind: "wraps", value: (member) => format.partitions(member.partitions) || "None" },
];

/** @type {Column<Api['Standing'] & {readers: string}>[]} */
const PARTITION_COLUMNS = [
  {
    title: "Topic",
    kind: "wraps",
    value: (at) => at.topic,
    cell: (at) => [
      topicLink(at.topic),
      lagBadges({ pastEnd: isPastEnd(at), beforeStart: isBeforeStart(at), blocked: at.blockingProducerId !== null }),
    ],
  },
  numeric("Partition", (at) => at.partition),
  { title: "Assigned to", kind: "wraps", value: (at) => at.readers },
  numeric("Offset", (at) => at.offset),
  numeric("End", (at) => at.endOffset),
  { ...numeric("Lag", (at) => at.lag), cell: ({ lag }) => (lag === null ? "Unknown" : format.number(lag)) },
];

/**
 * @param {import('../visit.js').Visit} visit
 * @param {string} id
 */
export async function groupPage(visit, id) {
  const figures = h("dl", { class: "stats" });
  const notices = h("div", { class: "notices" });
  const chart = h("div");
  const members = new LiveTable(MEMBER_COLUMNS, () =>
    emptyState("No members", "While it has none, its offsets can be reset."),
  );
  const partitions = new LiveTable(PARTITION_COLUMNS, () =>
    emptyState("No offsets", "They appear when a member is assigned a partition, or commits."),
  );
  const refresh = await visit.keep(async () => {
    const group = await api.group(id);
    noteLag(group);
    show(notices, await groupNotices(group));
    show(
      figures,
      stats({
        State: stateBadge(group),
        Kind: group.type,
        Members: format.number(group.members.length),
        Lag: totalLag(group),
      }),
    );
    show(chart, lagChart(lagHistory(id)));
    members.update(group.members);
    partitions.update(withReaders(group));
  });
  return [
    heading(
      { title: format.name(id), parent: ["Groups", "#/groups"] },
      button("Delete", () => remove(id)),
      button("Reset offsets", () => resetOffsets(id, refresh), { class: "primary" }),
    ),
    figures,
    notices,
    section("Lag over time", chart),
    section("Members", members.element),
    section("Partitions", partitions.element),
  ];
}

/** @param {Api['Group']} group In a share group, a partition may have several readers. */
function withReaders({ members, partitions }) {
  const keyOf = (/** @type {Api['Partition']} */ at) => `${at.topic}/${at.partition}`;
  /** @type {Map<string, string[]>} */
  const readers = new Map(partitions.map((at) => [keyOf(at), []]));
  members.forEach((member) => member.partitions.forEach((at) => readers.get(keyOf(at))?.push(member.clientId)));
  return partitions.map((at) => ({ ...at, readers: someOf(readers.get(keyOf(at)) ?? []) }));
}

/** @param {string[]} names */
function someOf(names) {
  const shown = names.slice(0, MAX_READERS).map(format.name).join(", ") || "–";
  return names.length > MAX_READERS ? `${shown} and ${format.number(names.length - MAX_READERS)} more` : shown;
}

/** @param {string} id */
function remove(id) {
  const act = async () => {
    await api.deleteGroup(id);
    toast(`Deleted ${format.name(id)}.`);
    location.hash = "#/groups";
  };
  ask(
    { title: `Delete ${format.name(id)}?`, verb: "Delete group", dangerous: true, act },
    h("p", {}, "Its offsets are lost. A consumer that joins it again begins where its reset policy says."),
  );
}
