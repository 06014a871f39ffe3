// The connections to the broker's listeners.

/** @import {Api} from 'brooklet-api' */

import { api, path } from "../api.js";
import { h } from "../dom.js";
import * as format from "../format.js";
import { checkField } from "../parts/form.js";
import { badge, emptyState, heading } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";

/** @type {import('../parts/table.js').Column<Api['Client']>[]} */
const COLUMNS = [
  {
    title: "Client",
    kind: "wide wraps",
    value: (client) => client.clientId,
    cell: (client) => h("a", { href: path`#/clients/${client.id}` }, format.name(client.clientId)),
  },
  { title: "Software", kind: "key", value: softwareOf },
  { title: "Address", kind: "mono", value: (client) => client.address },
  { title: "State", value: (client) => client.closedTimestamp, cell: connectionBadge },
  numeric("Requests", (client) => client.requests),
  {
    ...numeric("Errors", (client) => client.errors),
    cell: ({ errors }) => (errors > 0 ? badge(format.number(errors), "bad") : 0),
  },
  numeric("In", (client) => client.bytesIn, format.size),
  numeric("Out", (client) => client.bytesOut, format.size),
];

/** @param {import('../visit.js').Visit} visit */
export async function clientsPage(visit) {
  const closed = h("input", { type: "checkbox" });
  const list = new LiveTable(COLUMNS, () =>
    emptyState(
      "No client is connected",
      "Give one the address in the sidebar as its ",
      h("code", {}, "bootstrap.servers"),
    ),
  );
  const refresh = await visit.keep(async () => {
    const { clients } = await api.clients();
    list.update(clients.filter((client) => closed.checked || client.closedTimestamp === null));
  });
  closed.addEventListener("change", refresh);
  return [
    heading({ title: "Clients" }),
    h("div", { class: "bar" }, list.filter, checkField("Show recently closed connections", closed)),
    list.element,
  ];
}

/** @param {Api['Client']} client */
export function softwareOf({ softwareName, softwareVersion }) {
  return softwareName ? format.name(`${softwareName} ${softwareVersion}`) : "Not given";
}

/** @param {Api['Client']} client */
export function connectionBadge({ closedTimestamp }) {
  return closedTimestamp === null ? badge("connected", "good") : badge("closed");
}
