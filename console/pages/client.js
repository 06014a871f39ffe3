// One connection, with its last requests and errors.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { badge, emptyState, heading, section, stats } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";
import { connectionBadge, softwareOf } from "./clients.js";

/** @type {Column<Api['ClientError']>[]} */
const ERROR_COLUMNS = [
  { title: "Last seen", kind: "time", value: (error) => format.time(error.timestamp) },
  { title: "Request", value: (error) => error.api ?? "Closed by the broker" },
  { title: "Error", kind: "mono wraps", value: (error) => format.visible(error.text) },
  { title: "Topics", kind: "wraps", value: topicsOf },
  numeric("Times", (error) => error.count),
];

/** @type {Column<Api['Request']>[]} */
const REQUEST_COLUMNS = [
  { title: "Time", kind: "time", value: (request) => format.time(request.timestamp) },
  { title: "Request", value: (request) => `${request.api} v${request.version}` },
  { title: "Outcome", kind: "wide wraps", cell: outcomeOf },
  numeric(
    "Took",
    (request) => request.durationMicros,
    (micros) => format.duration(micros / 1000),
  ),
];

/**
 * @param {import('../visit.js').Visit} visit
 * @param {string} id
 */
export async function clientPage(visit, id) {
  const top = h("div", { class: "stack" });
  const errors = new LiveTable(ERROR_COLUMNS, () => emptyState("No errors", "No reply to it has held one."));
  const requests = new LiveTable(REQUEST_COLUMNS, () =>
    emptyState("No requests", "It has connected, and asked nothing."),
  );
  await visit.keep(async () => {
    const detail = await api.client(id);
    const { client } = detail;
    const facts = stats({
      State: connectionBadge(client),
      Software: softwareOf(client),
      From: client.address,
      Listener: client.listener,
      Principal: client.principal === null ? "–" : format.name(client.principal),
      Since: format.time(client.connectedTimestamp),
    });
    show(
      top,
      heading({ title: format.name(client.clientId), parent: ["Clients", "#/clients"] }),
      h("dl", { class: "stats small" }, facts),
      client.failure !== null &&
        h("p", { class: "notice" }, `Closed, because ${format.visible(client.failure)}`.replace(/(?<!\.")$/, ".")),
    );
    errors.update(detail.errors.reverse());
    requests.update(detail.requests.reverse());
  });
  return [top, section("Errors", errors.element), section("Recent requests", requests.element)];
}

/** @param {Api['Request']} request */
function outcomeOf(request) {
  if (request.pending) return badge("waiting", "info");
  const faults = [...request.errors, ...(request.disconnected ? ["closed without a reply"] : [])];
  if (faults.length === 0) return badge("ok", "good");
  return [...faults.map((fault) => [badge(fault, "bad"), " "]), topicsOf(request)];
}

/** @param {{topics: string[]}} error */
function topicsOf({ topics }) {
  return topics.map(format.name).join(", ");
}
