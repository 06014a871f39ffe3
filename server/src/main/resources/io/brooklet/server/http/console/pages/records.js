// A topic's records: browsed, filtered or followed live.

/** @import {Api} from 'brooklet-api' */
/** @import {Column} from '../parts/table.js' */

import { h, show } from "../dom.js";
import * as format from "../format.js";
import { field, numberIn, numberInput, PlaceChoice } from "../parts/form.js";
import { badge, button, emptyState } from "../parts/page.js";
import { preview } from "../parts/payload.js";
import { numeric, table } from "../parts/table.js";
import { messageOf } from "../visit.js";
import { whenProduced } from "./produce.js";
import { openRecord, transactionBadge } from "./record.js";
import { Search } from "./search.js";

const TAIL_MS = 500;

/** @type {import('./topic.js').Tab} */
export async function recordsTab(visit, topic, query) {
  const browser = new Browser(visit, topic);
  if (query.has("offset")) browser.aimAt(query.get("partition") ?? "", query.get("offset") ?? "");
  whenProduced(() => !visit.ended && browser.refresh());
  browser.start();
  await visit.keep(() => browser.tail(), TAIL_MS);
  return [browser.form, browser.results];
}

class Browser {
  results = h("div");
  #from = new PlaceChoice("Start at", { newest: "The newest", oldest: "The oldest" });
  #partition = numberInput({ placeholder: "All" });
  #key = filterBox();
  #value = filterBox();
  #header = filterBox();
  #liveButton = button("Live", () => this.#goLive(!this.#live), { class: "live", "aria-pressed": "false" });
  #live = false;
  #visit;
  #topic;
  #search;

  /**
   * @param {import('../visit.js').Visit} visit
   * @param {Api['Topic']} topic
   */
  constructor(visit, topic) {
    this.#visit = visit;
    this.#topic = topic;
    this.#search = this.#newSearch();
    this.form = h(
      "form",
      { class: "row search", role: "search" },
      this.#from.fields,
      field("Partition", this.#partition),
      field("Key", this.#key),
      field("Value", this.#value),
      field("Header", this.#header),
      h("button", {}, "Search"),
      this.#liveButton,
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goLive(this.#live && this.#from.kind.value === "newest");
    });
    this.#from.kind.addEventListener("change", () => this.form.checkValidity() && this.form.requestSubmit());
  }

  /**
   * @param {string} partition
   * @param {string} offset
   */
  aimAt(partition, offset) {
    this.#from.choose("offset");
    this.#from.offset.value = offset;
    this.#partition.value = partition;
  }

  start() {
    this.#search.stop();
    this.#search = this.#newSearch();
    this.#more(this.#search);
  }

  refresh() {
    if (!this.#live) this.start();
  }

  async tail() {
    const search = this.#search;
    if (!this.#live) return;
    await search.catchUp();
    if (this.#live) this.#draw(search);
  }

  /** @param {boolean} live */
  #goLive(live) {
    const pausing = this.#live && !live && this.#from.kind.value === "newest";
    this.#markLive(live);
    if (live) this.#from.choose("newest");
    if (pausing) this.#draw(this.#search, /* paused= */ true);
    else this.start();
  }

  /** @param {boolean} live */
  #markLive(live) {
    this.#live = live;
    this.#liveButton.ariaPressed = String(live);
  }

  #newSearch() {
    return new Search(this.#topic.name, {
      order: this.#from.kind.value === "newest" ? "newest" : "oldest",
      ...this.#from.exact(),
      partition: numberIn(this.#partition),
      key: this.#key.value,
      value: this.#value.value,
      header: this.#header.value,
    });
  }

  /** @param {Search} search */
  async #more(search) {
    try {
      const found = search.more(() => this.#draw(search));
      this.#draw(search);
      await found;
      this.#draw(search);
    } catch (failure) {
      if (search !== this.#search) return;
      this.#markLive(false);
      this.results.ariaBusy = "false";
      show(this.results, h("p", { class: "error", role: "alert" }, messageOf(failure)));
    }
  }

  /**
   * @param {Search} search
   * @returns {boolean} Whether anyone still wants to see it.
   */
  #draw(search, paused = false) {
    if (search !== this.#search || this.#visit.ended) return false;
    const { records, running, finished } = search;
    const mayGoOn = !finished && !this.#live && !paused;
    this.results.ariaBusy = String(running);
    show(
      this.results,
      records.length > 0 ? table(columnsOf(this.#topic), records) : this.#nothing(search),
      h(
        "div",
        { class: "pager" },
        `${format.count(records.length, "record")} shown, ${format.number(search.scanned)} looked at`,
        search.skipped && badge("Records came faster than they can be shown", "warn"),
        running ? button("Stop", () => search.stop()) : mayGoOn && button("Load more", () => this.#more(search)),
      ),
    );
    return true;
  }

  /** @param {Search} search */
  #nothing({ running, finished, scanned }) {
    if (running) return emptyState("Searching…");
    if (this.#live) return emptyState("Waiting for records", "They appear here as they are written.");
    if (!finished) return emptyState("No match so far", "Load more to search the rest.");
    if (scanned > 0) return emptyState("No record matches", "A filter looks for its text anywhere, in any case.");
    return emptyState("No records here", "Produce one, or press Live to see them as they come.");
  }
}

function filterBox() {
  return h("input", { type: "search", placeholder: "Contains…" });
}

/**
 * @param {Api['Topic']} topic
 * @returns {Column<Api['FoundRecord']>[]}
 */
function columnsOf({ name }) {
  return [
    numeric("Partition", (record) => record.partition),
    {
      title: "Offset",
      kind: "number",
      cell: ({ partition, offset }) =>
        button(format.number(offset), () => openRecord(name, partition, offset), {
          class: "link covers",
          "aria-label": `Open offset ${offset} of partition ${partition}`,
        }),
    },
    { title: "Time", kind: "time", cell: (record) => format.time(record.timestamp) },
    { title: "Key", kind: "mono key", cell: (record) => preview(record.key) },
    {
      title: "Value",
      kind: "mono wide",
      cell: ({ value, transaction }) => [
        transaction !== null && transaction !== "committed" && [transactionBadge(transaction), " "],
        value === null ? badge("tombstone", "warn") : preview(value),
      ],
    },
    numeric("Headers", (record) => record.headerCount || null),
  ];
}
