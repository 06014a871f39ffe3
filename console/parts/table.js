// Tables. A long one is sorted, filtered and paged here, so that the page holds only a screenful of it.

/** @import {Content} from '../dom.js' */

import { h, show } from "../dom.js";
import * as format from "../format.js";
import { button, emptyState } from "./page.js";

const PAGE_ROWS = 100;
const COLLATOR = new Intl.Collator("en", { numeric: true });

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number | null} [value] What it is sorted and filtered by.
 * @property {(row: Row) => Content} [cell] By default the value.
 * @property {string} [kind] The class of its cells.
 */

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number | null} value
 * @param {(value: number) => string} [toText]
 * @returns {Column<Row>}
 */
export function numeric(title, value, toText = format.number) {
  const cell = (/** @type {Row} */ row) => {
    const number = value(row);
    return number === null ? "–" : toText(number);
  };
  return { title, value, cell, kind: "number" };
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(column: Column<Row>) => Node} [head]
 */
export function table(columns, rows, head) {
  return tableOfRows(
    columns,
    rows.map((row) => tableRow(columns, row)),
    head,
  );
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row} row
 */
export function tableRow(columns, row) {
  return h(
    "tr",
    {},
    columns.map(({ kind, cell, value }) => h("td", { class: kind }, (cell ?? value)?.(row))),
  );
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {HTMLTableRowElement[]} lines
 * @param {(column: Column<Row>) => Node} [head]
 */
export function tableOfRows(columns, lines, head = (column) => h("th", { class: column.kind }, column.title)) {
  return h(
    "div",
    { class: "card scrolls" },
    h("table", {}, h("thead", {}, h("tr", {}, columns.map(head))), h("tbody", {}, lines)),
  );
}

/**
 * Buttons that step through a long list, or nothing if it is short.
 * @param {{first: number, size: number, total: number}} window
 * @param {(first: number) => unknown} go
 */
export function pager({ first, size, total }, go) {
  const last = Math.min(first + size, total);
  return (
    total > size &&
    h(
      "div",
      { class: "pager" },
      `${format.number(first + 1)}–${format.number(last)} of ${format.number(total)}`,
      button("Previous", () => go(Math.max(0, first - size)), { disabled: first === 0 }),
      button("Next", () => go(last), { disabled: last === total }),
    )
  );
}

/** @template Row */
export class LiveTable {
  element = h("div");
  /** The box that filters it, for a page that wants one. */
  filter = h("input", { type: "search", "aria-label": "Filter", placeholder: "Filter (press /)" });
  /** @type {Row[]} */
  #rows = [];
  /** @type {Column<Row> | undefined} */
  #sortedBy;
  #descending = false;
  #first = 0;
  #columns;
  #whenEmpty;

  /**
   * @param {Column<Row>[]} columns
   * @param {() => Content} whenEmpty
   */
  constructor(columns, whenEmpty) {
    this.#columns = columns;
    this.#whenEmpty = whenEmpty;
    this.filter.addEventListener("input", () => this.#draw(0));
  }

  /** @param {Row[]} rows */
  update(rows) {
    this.#rows = rows;
    this.#draw(this.#first);
  }

  /** @param {number} first */
  #draw(first) {
    const rows = this.#chosen();
    this.#first = first < rows.length ? first : 0;
    if (this.#rows.length === 0) return show(this.element, this.#whenEmpty());
    if (rows.length === 0) return show(this.element, emptyState("Nothing matches the filter.", "Try a shorter one."));
    show(
      this.element,
      table(this.#columns, rows.slice(this.#first, this.#first + PAGE_ROWS), (column) => this.#head(column)),
      pager({ first: this.#first, size: PAGE_ROWS, total: rows.length }, (next) => this.#draw(next)),
    );
  }

  #chosen() {
    const wanted = format.foldCase(this.filter.value.trim());
    const matches = (/** @type {unknown} */ value) =>
      typeof value === "string" && format.foldCase(value).includes(wanted);
    const rows = this.#rows.filter((row) => !wanted || this.#columns.some(({ value }) => matches(value?.(row))));
    const value = this.#sortedBy?.value;
    const sign = this.#descending ? -1 : 1;
    return value ? rows.sort((a, b) => sign * COLLATOR.compare(String(value(a) ?? ""), String(value(b) ?? ""))) : rows;
  }

  /** @param {Column<Row>} column */
  #head(column) {
    const isSorted = column === this.#sortedBy;
    const sort = () => {
      this.#descending = isSorted ? !this.#descending : column.kind === "number";
      this.#sortedBy = column;
      this.#draw(0);
    };
    return h(
      "th",
      { class: column.kind, "aria-sort": isSorted && (this.#descending ? "descending" : "ascending") },
      column.value ? button(column.title, sort) : column.title,
    );
  }
}
