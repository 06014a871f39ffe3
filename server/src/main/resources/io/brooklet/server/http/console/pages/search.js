// One search through a topic, and the bounded list of what it has found so far.

/** @import {Api, Body} from 'brooklet-api' */

import { api } from "../api.js";

const PAGE_RECORDS = 50;
const MAX_RECORDS = 300;
const PREVIEW_BYTES = 200;

export class Search {
  /** @type {Api['FoundRecord'][]} */
  records = [];
  scanned = 0;
  finished = false;
  running = false;
  /** Whether records came too fast for the tail to show them all. */
  skipped = false;
  /** @type {number[] | undefined} */
  #cursor;
  /** @type {number[] | undefined} */
  #ends;
  #stopped = false;
  #topic;
  #terms;

  /**
   * @param {string} topic
   * @param {Body<'/api/v1/topics/{topic}/search'>} terms
   */
  constructor(topic, terms) {
    this.#topic = topic;
    this.#terms = { ...terms, maxBytes: PREVIEW_BYTES };
  }

  /**
   * Finds another page of records. The broker bounds each call, so a rare match takes many.
   * @param {() => boolean} onStep Called after each, and returns whether to go on.
   */
  async more(onStep) {
    this.running = true;
    this.#stopped = false;
    try {
      let wanted = PAGE_RECORDS;
      do {
        const page = await api.search(this.#topic, { ...this.#terms, cursor: this.#cursor, limit: wanted });
        this.#cursor = page.cursor;
        this.#ends ??= page.ends;
        this.records = [...this.records, ...page.records].slice(-MAX_RECORDS);
        this.scanned += page.scanned;
        this.finished = page.finished;
        wanted -= page.records.length;
      } while (wanted > 0 && !this.finished && !this.#stopped && onStep());
    } finally {
      this.running = false;
    }
  }

  stop() {
    this.#stopped = true;
  }

  /** Puts what has come since the last look on top. Only for a search from the newest record. */
  async catchUp() {
    if (!this.#ends) return;
    const page = await api.search(this.#topic, { ...this.#terms, since: this.#ends, limit: MAX_RECORDS });
    this.#ends = page.ends;
    this.records = [...page.records, ...this.records].slice(0, MAX_RECORDS);
    this.scanned += page.scanned;
    this.skipped ||= !page.finished;
  }
}
