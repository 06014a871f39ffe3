// The list of topics, and the form that creates one.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { api, path } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { command } from "../parts/command.js";
import { ask } from "../parts/dialog.js";
import { checkField, choice, field, numberIn, numberInput, pairsIn, row, textInput } from "../parts/form.js";
import { atLeast } from "../parts/offline.js";
import { badge, button, emptyState, heading, stats, toast, topicLink } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";

/** @type {Column<Api['Topic']>[]} */
const COLUMNS = [
  {
    title: "Name",
    kind: "wide wraps",
    value: (topic) => topic.name,
    cell: (topic) => [topicLink(topic.name), " ", topic.internal && badge("internal"), offlineBadge(topic)],
  },
  { title: "Cleanup", value: (topic) => topic.cleanupPolicy, cell: cleanupBadge },
  numeric("Partitions", (topic) => topic.partitions),
  { ...numeric("Offsets", (topic) => topic.offsets), cell: totalOffsets },
  { ...numeric("Size", (topic) => topic.sizeBytes), cell: totalSize },
];

/** @param {import('../visit.js').Visit} visit */
export async function topicsPage(visit) {
  const broker = await api.broker();
  const totals = h("dl", { class: "stats" });
  const internal = h("input", { type: "checkbox" });
  const list = new LiveTable(COLUMNS, () =>
    emptyState(
      "No topics yet",
      "Create one here, or send a record: ",
      command("echo hello | brooklet produce greetings", broker),
    ),
  );
  const refresh = await visit.keep(async () => {
    const topics = (await api.topics()).topics.filter((topic) => internal.checked || !topic.internal);
    const sum = (/** @type {'partitions' | 'sizeBytes' | 'offlinePartitions'} */ key) =>
      topics.reduce((total, each) => total + each[key], 0);
    show(
      totals,
      stats({
        Topics: format.number(topics.length),
        Partitions: format.number(sum("partitions")),
        "On disk": atLeast(format.size(sum("sizeBytes")), sum("offlinePartitions")),
      }),
    );
    list.update(topics);
  });
  internal.addEventListener("change", refresh);
  return [
    heading({ title: "Topics" }, button("Create topic", create, { class: "primary" })),
    totals,
    h("div", { class: "bar" }, list.filter, checkField("Show internal topics", internal)),
    list.element,
  ];
}

/** @param {Api['Topic']} topic */
export function cleanupBadge({ cleanupPolicy }) {
  return badge(cleanupPolicy || "none", cleanupPolicy.includes("compact") ? "info" : "plain");
}

/** @param {Api['Topic']} topic */
export function totalOffsets({ offsets, offlinePartitions }) {
  return atLeast(format.number(offsets), offlinePartitions);
}

/** @param {Api['Topic']} topic */
export function totalSize({ sizeBytes, offlinePartitions }) {
  return atLeast(format.size(sizeBytes), offlinePartitions);
}

/** @param {Api['Topic']} topic */
function offlineBadge({ offlinePartitions }) {
  return offlinePartitions > 0 && badge(format.count(offlinePartitions, "offline partition"), "bad");
}

function create() {
  const name = textInput({ required: true });
  const partitions = numberInput({ min: 1, placeholder: "The broker's default" });
  const cleanup = choice({
    "": "The broker's default",
    delete: "Delete",
    compact: "Compact",
    "compact,delete": "Both",
  });
  const more = h("textarea", { rows: 3, placeholder: "retention.ms=3600000" });
  const act = async () => {
    const settings = {
      ...(cleanup.value && { "cleanup.policy": cleanup.value }),
      ...Object.fromEntries(pairsIn(more)),
    };
    await api.createTopic({ name: name.value, partitions: numberIn(partitions), settings });
    toast(`Created ${name.value}.`);
    location.hash = path`#/topics/${name.value}`;
  };
  ask(
    { title: "Create a topic", verb: "Create", act },
    field("Name", name),
    row(field("Partitions", partitions), field("Cleanup", cleanup)),
    field("Other settings", more, "One name=value on each line."),
  );
}
