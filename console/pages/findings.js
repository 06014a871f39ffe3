// The bugs that the broker has found in its clients, and the faults that chaos has given them.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { badge, emptyState, groupLink, heading, section, stats, topicLink } from "../parts/page.js";
import { table } from "../parts/table.js";

/** @type {import('../parts/table.js').Column<string>[]} */
const FAULT_COLUMNS = [{ title: "Recent faults, newest first", kind: "wraps", value: format.visible }];

/** @param {import('../visit.js').Visit} visit */
export async function findingsPage(visit) {
  const content = h("div", { class: "stack" });
  await visit.keep(async () => {
    const [{ findings, suspicions }, chaos] = await Promise.all([api.findings(), api.chaos()]);
    show(
      content,
      findings.length > 0
        ? findingsTable(findings, "bad")
        : emptyState("No findings", "A bug in a client is listed here once its requests prove it."),
      suspicions.length > 0 &&
        section("Suspicions, which the requests do not prove", findingsTable(suspicions, "warn")),
      section("Chaos", h("div", { class: "stack" }, chaosOf(chaos))),
    );
  });
  return [heading({ title: "Findings" }), content];
}

/**
 * @param {Api['Finding'][]} findings
 * @param {import('../parts/page.js').Tone} tone
 */
function findingsTable(findings, tone) {
  /** @type {import('../parts/table.js').Column<Api['Finding']>[]} */
  const columns = [
    { title: "Kind", cell: ({ kind }) => badge(kind, tone) },
    { title: "Where", kind: "wraps", cell: placeOf },
    { title: "Times", kind: "number", cell: ({ count }) => format.number(count) },
    { title: "Evidence", kind: "wraps", cell: ({ evidence }) => format.visible(evidence) },
    { title: "Fix", kind: "wraps", cell: ({ fix }) => format.visible(fix) },
  ];
  return table(columns, findings);
}

/** @param {Api['Finding']} finding */
function placeOf({ clientId, group, topic, partition, offsets }) {
  return [
    h("div", {}, "Client ", format.name(clientId)),
    group !== null && h("div", {}, "Group ", groupLink(group)),
    topic !== null && h("div", {}, "Topic ", topicLink(topic)),
    partition !== null && h("div", {}, `Partition ${partition}`),
    offsets.length > 0 && h("div", {}, `Offsets ${offsets.join(", ")}`),
  ];
}

/** @param {Api['Chaos']} chaos */
function chaosOf({ seed, kinds, intensity, faultCount, faults }) {
  const facts = { Seed: seed, Intensity: intensity, Faults: format.number(faultCount), Kinds: kinds.join(", ") };
  return [
    seed === null
      ? emptyState("Chaos is off", "To give clients the faults of a healthy Kafka, start the broker with --chaos.")
      : h("dl", { class: "stats small" }, stats(facts)),
    faults.length > 0 && table(FAULT_COLUMNS, [...faults].reverse()),
  ];
}
