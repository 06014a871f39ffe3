// Labelled inputs, and what is typed into them.

/** @import {Attributes, Content} from '../dom.js' */

import { h } from "../dom.js";
import * as format from "../format.js";

/**
 * @param {string} title
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(title, control, hint) {
  control.ariaLabel = title;
  if (hint) control.setAttribute("aria-description", hint);
  return h("label", { class: "field" }, h("span", {}, title), control, hint && h("small", {}, hint));
}

/**
 * @param {string} title
 * @param {HTMLInputElement} box
 */
export function checkField(title, box) {
  return h("label", { class: "check" }, box, title);
}

/** @param {Attributes} [attributes] */
export function textInput(attributes) {
  return h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
}

/** @param {Attributes} [attributes] */
export function numberInput(attributes) {
  return h("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, ...attributes });
}

/** @param {Record<string, string>} titles By their values. */
export function choice(titles) {
  return h(
    "select",
    {},
    Object.entries(titles).map(([value, title]) => h("option", { value }, title)),
  );
}

/** @param {Content[]} fields */
export function row(...fields) {
  return h("div", { class: "row" }, ...fields);
}

/** @param {HTMLInputElement} input */
export function numberIn(input) {
  return input.value === "" ? undefined : input.valueAsNumber;
}

/**
 * @param {HTMLTextAreaElement} area
 * @returns {[string, string][]} Its lines, each split at its first equals sign.
 */
export function pairsIn(area) {
  return area.value
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const at = line.indexOf("=");
      if (at < 1) throw new Error(`The line "${line.slice(0, 60)}" is not of the form name=value.`);
      return [line.slice(0, at).trim(), line.slice(at + 1)];
    });
}

/** An input for a position in a log: a named position, an offset or a timestamp. */
export class PlaceChoice {
  #offset = numberInput({ required: true, value: 0 });
  #time = h("input", { type: "datetime-local", step: 1, required: true, min: "1970-01-02T00:00" });

  /**
   * @param {string} title
   * @param {Record<string, string>} named
   */
  constructor(title, named) {
    this.kind = choice({ ...named, offset: "An offset", timestamp: "A time" });
    this.fields = [field(title, this.kind), field("Offset", this.#offset), field("Time", this.#time)];
    this.kind.addEventListener("change", () => this.choose(this.kind.value));
    this.choose(this.kind.value);
  }

  /** @param {string} kind */
  choose(kind) {
    this.kind.value = kind;
    this.#offset.disabled = kind !== "offset";
    this.#time.disabled = kind !== "timestamp";
    [this.#offset, this.#time].forEach((input) => input.parentElement?.toggleAttribute("hidden", input.disabled));
  }

  /**
   * @param {'offset' | 'timestamp'} kind
   * @param {number} number
   */
  chooseExact(kind, number) {
    this.choose(kind);
    if (kind === "offset") this.#offset.value = String(number);
    else this.#time.value = format.time(number).slice(0, 19).replace(" ", "T");
  }

  /** The API's fields for it, or undefined if it is a named one. */
  exact() {
    if (this.kind.value === "offset") return { offset: this.#offset.valueAsNumber };
    return this.kind.value === "timestamp" ? { timestamp: new Date(this.#time.value).getTime() } : undefined;
  }
}
