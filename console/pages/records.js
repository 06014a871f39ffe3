// A topic's records: browsed, filtered or followed live.

import { path } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { button, emptyState } from "../parts/page.js";
import { messageOf } from "../visit.js";
import { whenProduced } from "./produce.js";
import { recordTable, restartMark } from "./record-table.js";
import { SearchForm } from "./search-form.js";
import { isRecord, Search } from "./search.js";

const TAIL_MS = 500;
/** Unless the page follows the log live, its rows are checked against the log once in this many refreshes. */
const TURNS_PER_CHECK = 4;

/** @type {import('./topic.js').Tab} */
export async function recordsTab(visit, topic, query) {
  const browser = new Browser(visit, topic.name, query);
  whenProduced(() => !visit.ended && browser.refresh());
  await visit.keep(() => browser.update(), TAIL_MS);
  browser.start(query.get("live") === "true");
  return [browser.form.element, browser.results];
}

class Browser {
  results = h("div", { class: "stack" });
  #liveButton = button("Live", () => this.#toggleLive(), { class: "live", "aria-pressed": "false" });
  #live = false;
  #turns = 0;
  /** @type {{message: string, gap?: import('./search.js').Gap} | undefined} Of the last attempt to load records. */
  #failure;
  /** @type {Search | undefined} */
  #search;
  /** The URL query of the search that is shown. The form may have been edited since. */
  #query = new URLSearchParams();
  #visit;
  #topic;

  /**
   * @param {import('../visit.js').Visit} visit
   * @param {string} topic
   * @param {URLSearchParams} query
   */
  constructor(visit, topic, query) {
    this.#visit = visit;
    this.#topic = topic;
    this.form = new SearchForm(query, this.#liveButton, () => this.#submit(this.#live && this.form.isFromNewest));
  }

  /** @param {boolean} live */
  start(live) {
    if (live) this.form.chooseNewest();
    this.#markLive(live);
    this.#query = this.form.query();
    this.#search?.stop();
    this.#search = new Search(this.#topic, this.form.terms());
    this.#more(this.#search);
  }

  refresh() {
    if (!this.#live) this.#submit(false);
  }

  async update() {
    const search = this.#search;
    if (!search) return;
    const { rows, scanned, restart, offline } = search;
    try {
      if (this.#live) await search.catchUp();
      else if (this.#turns % TURNS_PER_CHECK === 0) await search.verify();
      await search.settle();
      this.#turns++;
    } finally {
      const isSame =
        rows.length === search.rows.length &&
        rows.every((row, at) => row === search.rows[at]) &&
        scanned === search.scanned &&
        restart === search.restart &&
        String(offline) === String(search.offline);
      if (!isSame) this.#draw(search);
    }
  }

  /** @param {boolean} live */
  #submit(live) {
    this.start(live);
    if (this.#address() !== location.hash) history.pushState(null, "", this.#address());
  }

  #toggleLive() {
    if (this.#live) this.#pause();
    else this.#submit(true);
  }

  #pause() {
    this.#markLive(false);
    if (!this.#visit.ended) history.replaceState(null, "", this.#address());
    if (this.#search) this.#draw(this.#search);
  }

  #address() {
    const query = new URLSearchParams(this.#query);
    if (this.#live) query.set("live", "true");
    return path`#/topics/${this.#topic}/records` + (query.size > 0 ? `?${query}` : "");
  }

  /** @param {boolean} live */
  #markLive(live) {
    this.#live = this.#visit.awaitsSubject = live;
    this.#liveButton.ariaPressed = String(live);
  }

  /** @param {Search} search */
  async #more(search) {
    this.#failure = undefined;
    try {
      const found = search.more(() => this.#draw(search));
      this.#draw(search);
      await found;
    } catch (failure) {
      if (search !== this.#search) return;
      this.#failure = { message: messageOf(failure) };
      if (!search.log) this.#pause();
    }
    this.#draw(search);
  }

  /**
   * @param {Search} search
   * @param {import('./search.js').Gap} gap
   */
  async #fill(search, gap) {
    this.#failure = undefined;
    try {
      await search.fill(gap);
      // New records would push out of the page what has just been asked for.
      if (search.dropped > 0 && search === this.#search) this.#pause();
    } catch (failure) {
      if (search === this.#search) this.#failure = { message: messageOf(failure), gap };
    }
    this.#draw(search);
  }

  /**
   * @param {Search} search
   * @returns {boolean} Whether anyone still wants to see it.
   */
  #draw(search) {
    if (search !== this.#search || this.#visit.ended) return false;
    const { rows, running, finished, offline, restart } = search;
    const error =
      this.#failure && !this.#failure.gap && h("p", { class: "error", role: "alert" }, this.#failure.message);
    const mark = restart && restartMark(restart);
    const startIsLast = finished && !["from", "offset", "timestamp"].some((name) => this.#query.has(name));
    const fill = (/** @type {import('./search.js').Gap} */ gap) => this.#fill(search, gap);
    this.results.ariaBusy = String(running);
    show(
      this.results,
      offline.length > 0 &&
        h("p", { class: "notice" }, `Not searched, because offline: partition ${offline.join(", ")}.`),
      !startIsLast && mark,
      rows.length > 0 ? recordTable(this.#topic, search, fill, this.#failure) : !error && this.#nothing(search),
      startIsLast && mark,
      error,
      h(
        "div",
        { class: "pager" },
        `${format.count(rows.filter(isRecord).length, "record")} shown, ${format.number(search.scanned)} looked at`,
        running
          ? button("Stop", () => search.stop())
          : !finished && !this.#live && button("Load more", () => this.#more(search)),
      ),
    );
    return true;
  }

  /** @param {Search} search */
  #nothing({ running, finished, scanned }) {
    if (running) return emptyState("Searching…");
    if (this.#live) return emptyState("Waiting for records", "They appear here as they are written.");
    if (!finished) return emptyState("No match so far", "Load more to search the rest.");
    if (scanned === 0) return emptyState("No records here", "Produce one, or press Live to see them as they come.");
    return emptyState(
      "No record matches",
      this.#query.has("match") && "An exact key must be the whole key, in the same case. ",
      "A filter that contains looks for its text anywhere, in any case.",
    );
  }
}
