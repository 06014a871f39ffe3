// The form that writes one record.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { hexToBase64 } from "../bytes.js";
import { h } from "../dom.js";
import { ask } from "../parts/dialog.js";
import { checkField, choice, field, numberIn, numberInput, pairsIn, row, textInput } from "../parts/form.js";
import { toast } from "../parts/page.js";

const ENCODINGS = { text: "Text", hex: "Hex" };

/** @type {(() => unknown) | undefined} */
let listener;

/** @param {() => unknown} action It replaces the last one. */
export function whenProduced(action) {
  listener = action;
}

/** @param {Api['Topic']} topic */
export function produce({ name, partitions }) {
  const key = textInput({ placeholder: "None" });
  const keyEncoding = choice(ENCODINGS);
  const value = h("textarea", { rows: 7, spellcheck: "false" });
  const valueEncoding = choice(ENCODINGS);
  const tombstone = h("input", { type: "checkbox" });
  const headers = h("textarea", { rows: 2, placeholder: "trace-id=4bf92f35" });
  const partition = numberInput({ max: partitions - 1, placeholder: "By key" });
  tombstone.addEventListener("change", () => (value.disabled = valueEncoding.disabled = tombstone.checked));
  const act = async () => {
    const { records } = await api.produce(name, {
      ...(key.value !== "" && encoded("key", key.value, keyEncoding.value)),
      ...(!tombstone.checked && encoded("value", value.value, valueEncoding.value)),
      headers: pairsIn(headers).map((pair) => ({ key: pair[0], value: pair[1] })),
      partition: numberIn(partition),
    });
    toast(`Wrote offset ${records[0].offset} of partition ${records[0].partition}.`);
    listener?.();
  };
  ask(
    { title: `Produce to ${name}`, verb: "Produce", act },
    row(field("Key", key), field("Key as", keyEncoding), field("Partition", partition)),
    field("Value", value),
    row(field("Value as", valueEncoding), checkField("Tombstone (a null value)", tombstone)),
    field("Headers", headers, "One name=value on each line."),
  );
}

/**
 * @param {'key' | 'value'} part
 * @param {string} text
 * @param {string} encoding
 */
function encoded(part, text, encoding) {
  return encoding === "hex" ? { [`${part}Base64`]: hexToBase64(text, part) } : { [part]: text };
}
