// A topic: its figures and actions, above one of its tabs.

/** @import {Api} from 'brooklet-api' */
/** @import {Visit} from '../visit.js' */

import { api, path, Refusal } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { ask } from "../parts/dialog.js";
import { field, numberInput } from "../parts/form.js";
import { button, heading, stats, toast } from "../parts/page.js";
import { subjectLink } from "../parts/schema.js";
import { hasSchemas, registry, topicOf } from "../registry.js";
import { groupList } from "./groups.js";
import { logTab } from "./log.js";
import { partitionsTab } from "./partitions.js";
import { produce } from "./produce.js";
import { recordsTab } from "./records.js";
import { settingsTab } from "./settings.js";
import { cleanupBadge, totalOffsets, totalSize } from "./topics.js";

/** @typedef {(visit: Visit, topic: Api['Topic'], query: URLSearchParams) => Promise<Node[]>} Tab */

/** @type {{id: string, title: string, draw: Tab}[]} */
const TABS = [
  { id: "records", title: "Records", draw: recordsTab },
  { id: "partitions", title: "Partitions", draw: partitionsTab },
  { id: "log", title: "Log", draw: logTab },
  { id: "groups", title: "Groups", draw: (visit, topic) => groupList(visit, topic.name) },
  { id: "settings", title: "Settings", draw: settingsTab },
];

/**
 * @param {Visit} visit
 * @param {string} name
 * @param {string | undefined} tabId
 * @param {URLSearchParams} query
 */
export async function topicPage(visit, name, tabId, query) {
  const tab = TABS.find(({ id }) => id === (tabId ?? "records"));
  if (!tab) throw new Refusal(404, "A topic has no such tab.");
  const figures = h("dl", { class: "stats" });
  // The tabs share this object, and so see the topic grow.
  const topic = /** @type {Api['Topic']} */ ({});
  /** @type {string[]} */
  let subjects = [];
  const draw = () =>
    show(
      figures,
      stats({
        Partitions: format.number(topic.partitions),
        Offsets: totalOffsets(topic),
        "On disk": totalSize(topic),
        Cleanup: cleanupBadge(topic),
        ...(subjects.length > 0 && {
          Schemas: h(
            "span",
            { class: "links" },
            subjects.map((each) => subjectLink(each)),
          ),
        }),
      }),
    );
  const refresh = await visit.keep(async () => {
    Object.assign(topic, (await api.topic(name)).topic);
    draw();
  });
  // The page does not wait for the registry, which may have to load first.
  subjectsOf(name).then((found) => {
    subjects = found;
    draw();
  });
  const actions = !topic.internal && [
    button("Delete", () => remove(topic)),
    button("Add partitions", () => grow(topic, refresh)),
    button("Produce a record", () => produce(visit, topic), { class: "primary" }),
  ];
  const links = TABS.map(({ id, title }) =>
    h("a", { href: path`#/topics/${name}/${id}`, "aria-current": id === tab.id && "page" }, title),
  );
  return [
    heading({ title: name, parent: ["Topics", "#/topics"] }, actions),
    figures,
    h("nav", { class: "tabs", "aria-label": "Views of the topic" }, links),
    ...(await tab.draw(visit, topic, query)),
  ];
}

/** @param {string} topic */
async function subjectsOf(topic) {
  try {
    const found = (await hasSchemas()) ? await registry.subjects(`${topic}-`) : [];
    return found.filter((subject) => topicOf(subject) === topic);
  } catch (failure) {
    // The topic can be used without the links, and the Schemas page reports what is wrong with the registry.
    if (failure instanceof Refusal) return [];
    throw failure;
  }
}

/** @param {Api['Topic']} topic */
function remove({ name, sizeBytes, offlinePartitions }) {
  const records = offlinePartitions > 0 ? "records" : `${format.size(sizeBytes)} of records`;
  const act = async () => {
    await api.deleteTopic(name);
    toast(`Deleted ${name}.`);
    location.hash = "#/topics";
  };
  ask(
    { title: `Delete ${name}?`, verb: "Delete topic", dangerous: true, act },
    h("p", {}, `Its ${records}, and every group's offsets in it, cannot be brought back.`),
  );
}

/**
 * @param {Api['Topic']} topic
 * @param {() => Promise<void>} refresh
 */
function grow({ name, partitions }, refresh) {
  const total = numberInput({ required: true, min: partitions + 1, value: partitions + 1 });
  ask(
    { title: "Add partitions", verb: "Add", act: () => api.grow(name, total.valueAsNumber).then(refresh) },
    field("Partitions in all", total, "Old records stay where they are, so a key may move to another partition."),
  );
}
