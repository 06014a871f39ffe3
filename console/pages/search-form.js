// A search's parameters: as form fields, as the URL's query, and as the API request.

import { h } from "../dom.js";
import { choice, field, numberIn, numberInput, PlaceChoice } from "../parts/form.js";

export class SearchForm {
  #from = new PlaceChoice("Start at", { newest: "The newest", oldest: "The oldest" });
  #keyMatch = choice({ contains: "Contains", exact: "Is exactly" });
  /** By their names in the URL. */
  #inputs = {
    partition: numberInput({ placeholder: "All" }),
    key: h("input", { type: "search" }),
    value: h("input", { type: "search", placeholder: "Contains…" }),
    header: h("input", { type: "search", placeholder: "Contains…" }),
  };

  /**
   * @param {URLSearchParams} query
   * @param {HTMLElement} liveButton
   * @param {() => void} onSubmit
   */
  constructor(query, liveButton, onSubmit) {
    const { partition, key, value, header } = this.#inputs;
    const form = h(
      "form",
      { class: "row search", role: "search" },
      this.#from.fields,
      field("Partition", partition),
      field("Key match", this.#keyMatch),
      field("Key", key),
      field("Value", value),
      field("Header", header),
      h("button", {}, "Search"),
      liveButton,
    );
    this.element = form;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
    for (const select of [this.#from.kind, this.#keyMatch]) {
      select.addEventListener("change", () => form.checkValidity() && form.requestSubmit());
    }
    this.#read(query);
  }

  get isFromNewest() {
    return this.#from.kind.value === "newest";
  }

  chooseNewest() {
    this.#from.choose("newest");
  }

  /** @returns {import('./search.js').Terms} */
  terms() {
    const { partition, key, value, header } = this.#inputs;
    return {
      order: this.isFromNewest ? "newest" : "oldest",
      ...this.#from.exact(),
      partition: numberIn(partition),
      ...(this.#keyMatch.value === "exact" && key.value !== "" ? { exactKey: key.value } : { key: key.value }),
      value: value.value,
      header: header.value,
    };
  }

  /** Parameters that have their default value are left out. */
  query() {
    const query = new URLSearchParams();
    if (this.#from.kind.value === "oldest") query.set("from", "oldest");
    if (this.#keyMatch.value === "exact") query.set("match", "exact");
    for (const [name, { value }] of Object.entries(this.#inputs)) if (value !== "") query.set(name, value);
    for (const [name, number] of Object.entries(this.#from.exact() ?? {})) query.set(name, String(number));
    return query;
  }

  /** @param {URLSearchParams} query */
  #read(query) {
    for (const [name, input] of Object.entries(this.#inputs)) input.value = query.get(name) ?? "";
    if (query.get("match") === "exact") this.#keyMatch.value = "exact";
    if (query.get("from") === "oldest") this.#from.choose("oldest");
    for (const kind of /** @type {const} */ (["offset", "timestamp"])) {
      const text = query.get(kind) ?? "";
      if (/^\d{1,16}$/.test(text)) this.#from.chooseExact(kind, Number(text));
    }
  }
}
