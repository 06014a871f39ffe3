// The list of groups of every kind.

/** @import {Api} from 'brooklet-api' */
/** @import {Visit} from '../visit.js' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import { lagHistory, noteAllLags } from "../lag.js";
import { sparkline } from "../parts/chart.js";
import { command } from "../parts/command.js";
import { lagBadges, totalLag } from "../parts/lag.js";
import { incompleteListNotice } from "../parts/offline.js";
import { badge, emptyState, groupLink, heading, topicLink } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";

const MAX_TOPICS = 3;

/** @type {import('../parts/table.js').Column<Api['GroupSummary']>[]} */
const COLUMNS = [
  {
    title: "Group",
    kind: "wide wraps",
    value: (group) => group.id,
    cell: (group) => [groupLink(group.id), lagBadges(group.warnings)],
  },
  { title: "Kind", value: (group) => group.type },
  { title: "State", value: (group) => group.state, cell: stateBadge },
  {
    title: "Topics",
    kind: "wraps",
    value: (group) => group.topics.join(" "),
    cell: ({ topics }) => [
      topics.slice(0, MAX_TOPICS).flatMap((topic, at) => [at > 0 && ", ", topicLink(topic)]),
      topics.length > MAX_TOPICS && ` and ${topics.length - MAX_TOPICS} more`,
    ],
  },
  numeric("Members", (group) => group.members),
  { ...numeric("Lag", (group) => group.lag), cell: totalLag },
  { title: "Trend", cell: (group) => sparkline(lagHistory(group.id)) },
];

/** @param {Visit} visit */
export async function groupsPage(visit) {
  return [heading({ title: "Groups" }), ...(await groupList(visit))];
}

/**
 * @param {Visit} visit
 * @param {string} [topic] Only those that read this one.
 */
export async function groupList(visit, topic) {
  const broker = await api.broker();
  const example = topic ?? (await api.topics()).topics.find((each) => !each.internal)?.name;
  const incomplete = h("div");
  const list = new LiveTable(
    COLUMNS,
    () =>
      !incomplete.hasChildNodes() &&
      emptyState(
        topic ? "No group reads this topic" : "No groups yet",
        "One appears when a consumer joins it: ",
        !example && [command("brooklet topics create greetings", broker), " and then "],
        command(`brooklet consume ${example ?? "greetings"} --group readers`, broker),
      ),
  );
  await visit.keep(async () => {
    const { groups, offline } = await api.groups();
    show(incomplete, incompleteListNotice(offline, "groups"));
    noteAllLags({ groups, offline });
    list.update(groups.filter((group) => !topic || group.topics.includes(topic)));
  });
  return [incomplete, h("div", { class: "bar" }, list.filter), list.element];
}

/** @param {{state: string}} group */
export function stateBadge({ state }) {
  if (state === "Stable") return badge(state, "good");
  return badge(state, state === "Empty" ? "plain" : "warn");
}
