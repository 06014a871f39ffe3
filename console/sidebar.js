// The navigation, the broker's address and the choice of theme.

/** @import {Api} from 'brooklet-api' */

import { api, hasToken, nullIfMissing, Refusal, signOut } from "./api.js";
import { h, part, show, svg } from "./dom.js";
import { noteAllLags } from "./lag.js";
import { button } from "./parts/page.js";
import { setBanner } from "./banner.js";

const HEARTBEAT_MS = 1500;
const SAMPLE_MS = 5000;
const THEME_KEY = "brooklet.theme";

const SECTIONS = [
  { id: "topics", title: "Topics", icon: "M4 6h16M4 12h16M4 18h10" },
  { id: "schemas", title: "Schemas", icon: "M9 4C4 4 9 12 4 12c5 0 0 8 5 8M15 4c5 0 0 8 5 8-5 0 0 8-5 8" },
  {
    id: "groups",
    title: "Groups",
    icon: "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7m3 4c2 1 3 3 3 5",
  },
  { id: "transactions", title: "Transactions", icon: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4" },
  { id: "clients", title: "Clients", icon: "M4 5h16v11H4zM9 20h6m-3-4v4" },
  { id: "cluster", title: "Cluster", icon: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4" },
  { id: "findings", title: "Findings", icon: "M12 4 2.5 20h19zM12 10v4m0 3v.01" },
];

/**
 * Draws it, and returns what keeps it and the groups' lag up to date.
 * @param {() => unknown} onSignOut
 */
export function keepSidebar(onSignOut) {
  const leave = () => {
    signOut();
    signOutButton.hidden = true;
    onSignOut();
  };
  const signOutButton = button("Sign out", leave, { hidden: true });
  const facts = h("dl", { class: "facts" });
  const links = SECTIONS.map(({ id, title, icon }) =>
    h(
      "a",
      { href: `#/${id}`, hidden: id === "findings" },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })),
      title,
    ),
  );
  part("side").replaceChildren(
    h("p", { class: "brand" }, h("img", { src: "console/icon.svg", alt: "" }), "Brooklet"),
    h("nav", { "aria-label": "Sections" }, links),
    facts,
    signOutButton,
    themeChoice(),
  );
  /** @type {boolean | undefined} It is asked again after a failure, since the broker may restart with other options. */
  let servesFindings;
  /** Whatever page is open, this is the call that finds out when the broker stops answering. */
  const heartbeat = async () => {
    try {
      if (!document.hidden) {
        show(facts, factsOf(await api.broker()));
        signOutButton.hidden = !hasToken();
        servesFindings ??= (await api.chaos().catch(nullIfMissing)) !== null;
        links.find((link) => link.hash === "#/findings")?.toggleAttribute("hidden", !servesFindings);
      }
      setBanner(facts, null);
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      servesFindings = undefined;
      const isSignedOut = failure.status === 401;
      if (isSignedOut) show(facts);
      signOutButton.hidden ||= isSignedOut;
      setBanner(facts, isSignedOut ? null : failure.message);
    }
    setTimeout(heartbeat, HEARTBEAT_MS);
  };
  return () => {
    heartbeat();
    sampleLags();
  };
}

async function sampleLags() {
  try {
    noteAllLags(await api.groups());
  } catch (failure) {
    // A page that shows groups gets the same error, and reports it.
    if (!(failure instanceof Refusal)) throw failure;
  }
  setTimeout(sampleLags, SAMPLE_MS);
}

/** @param {string} id */
export function markSection(id) {
  for (const link of part("side").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#/${id}` ? "page" : null;
  }
}

/** @param {Api['Broker']} broker */
function factsOf({ listeners, dataFolders, ephemeral }) {
  return [
    ...listeners.map(({ name, address }) => [h("dt", {}, name), h("dd", {}, address)]),
    h("dt", {}, ephemeral ? "Data, deleted at exit" : "Data"),
    dataFolders.map((folder) => h("dd", {}, folder)),
  ];
}

function themeChoice() {
  const chosen = localStorage.getItem(THEME_KEY) ?? "system";
  const themes = { system: "System", light: "Light", dark: "Dark" };
  const select = h(
    "select",
    {},
    Object.entries(themes).map(([value, title]) => h("option", { value, selected: value === chosen }, title)),
  );
  select.addEventListener("change", () => {
    localStorage.setItem(THEME_KEY, select.value);
    document.documentElement.dataset.theme = select.value;
  });
  document.documentElement.dataset.theme = select.value;
  return h("label", { class: "theme" }, "Theme", select);
}
