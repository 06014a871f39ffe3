// The router: shows the page that the URL's fragment names.

import { Refusal, signIn, whenTokenChanges } from "./api.js";
import { h, part } from "./dom.js";
import { clientPage } from "./pages/client.js";
import { clientsPage } from "./pages/clients.js";
import { clusterPage } from "./pages/cluster.js";
import { findingsPage } from "./pages/findings.js";
import { groupPage } from "./pages/group.js";
import { groupsPage } from "./pages/groups.js";
import { signInPage } from "./pages/sign-in.js";
import { subjectPage } from "./pages/subject.js";
import { subjectsPage } from "./pages/subjects.js";
import { topicPage } from "./pages/topic.js";
import { topicsPage } from "./pages/topics.js";
import { transactionsPage } from "./pages/transactions.js";
import { emptyState } from "./parts/page.js";
import { keepSidebar, markSection } from "./sidebar.js";
import { messageOf, Visit } from "./visit.js";

const RETRY_MS = 2000;

/** @type {Visit | undefined} */
let current;

/**
 * @param {Visit} visit
 * @param {string[]} segments
 * @param {URLSearchParams} query
 * @returns {Promise<Node[]>}
 */
function pageAt(visit, [section, id, tab], query) {
  if (section === "topics") return id ? topicPage(visit, id, tab, query) : topicsPage(visit);
  if (section === "schemas") return id ? subjectPage(visit, id, query) : subjectsPage(visit);
  if (section === "groups") return id === undefined ? groupsPage(visit) : groupPage(visit, id);
  if (section === "clients") return id ? clientPage(visit, id) : clientsPage(visit);
  if (section === "cluster") return clusterPage(visit);
  if (section === "transactions") return transactionsPage(visit);
  if (section === "findings") return findingsPage(visit);
  throw new Refusal(404, "The console has no such page.");
}

async function open() {
  if (location.hash.startsWith("#token=")) {
    const token = location.hash.slice("#token=".length);
    history.replaceState(null, "", "#/topics");
    await signIn(token);
  }
  current?.end();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  /** @type {Visit} */
  const visit = new Visit((failure) => fail(visit, failure));
  current = visit;
  const [route, ...query] = location.hash.slice(2).split("?");
  try {
    const segments = (route || "topics").split("/").map(decodeURIComponent);
    markSection(segments[0] ?? "");
    const nodes = await pageAt(visit, segments, new URLSearchParams(query.join("?")));
    if (!visit.ended) present(nodes);
  } catch (failure) {
    if (!visit.ended) fail(visit, failure);
  }
}

/**
 * @param {Visit} visit
 * @param {unknown} failure
 */
function fail(visit, failure) {
  visit.end();
  const status = failure instanceof Refusal ? failure.status : 404;
  if (status === 401) return present(signInPage(open));
  const isFinal = status === 400 || status === 404;
  if (!isFinal) setTimeout(() => visit === current && open(), RETRY_MS);
  present([
    h("h1", {}, isFinal ? "Not found" : status === 409 ? "Not available" : "Waiting for the broker"),
    emptyState(messageOf(failure), h("a", { href: "#/topics" }, "Go to the topics")),
  ]);
}

/** @param {Node[]} nodes */
function present(nodes) {
  const main = part("main");
  const hadFocus = main.contains(document.activeElement);
  main.replaceChildren(...nodes);
  document.title = `${main.querySelector("h1")?.textContent} · Brooklet`;
  const next = main.querySelector(hadFocus ? "[autofocus], [aria-current]" : "[autofocus]");
  if (next instanceof HTMLElement) next.focus();
  else if (hadFocus) main.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function focusFilter(event) {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  const filter = part("main").querySelector("input[type=search]");
  if (event.key === "/" && !typing && filter instanceof HTMLElement) {
    event.preventDefault();
    filter.focus();
  }
}

part("skip").addEventListener("click", () => part("main").focus());
addEventListener("hashchange", open);
addEventListener("keydown", focusFilter);
whenTokenChanges(open);
const sidebar = keepSidebar(open);
open().then(sidebar);
