// The form that moves a group's offsets, with a preview of where they would land.

/** @import {Api} from 'brooklet-api' */

import { api } from "../api.js";
import { h, show } from "../dom.js";
import * as format from "../format.js";
import { ask } from "../parts/dialog.js";
import { field, numberIn, numberInput, PlaceChoice, row, textInput } from "../parts/form.js";
import { toast } from "../parts/page.js";
import { numeric, table } from "../parts/table.js";
import { messageOf } from "../visit.js";

const PREVIEW_ROWS = 6;

/** @type {import('../parts/table.js').Column<Api['Move']>[]} */
const COLUMNS = [
  { title: "Topic", kind: "wide", value: (move) => move.topic },
  numeric("Partition", (move) => move.partition),
  numeric("Now", (move) => move.previous),
  numeric("After", (move) => move.offset),
];

/**
 * @param {string} id
 * @param {() => Promise<void>} refresh
 */
export function resetOffsets(id, refresh) {
  const place = new PlaceChoice("Move to", { earliest: "The oldest record", latest: "The end" });
  const topic = textInput({ placeholder: "All that it reads" });
  const partition = numberInput({ placeholder: "All" });
  const outlook = h("div", { "aria-live": "polite" });
  const send = (/** @type {boolean} */ dryRun) =>
    api.resetOffsets(id, {
      ...(place.exact() ?? { to: place.kind.value === "latest" ? "latest" : "earliest" }),
      topic: topic.value || undefined,
      partition: numberIn(partition),
      dryRun,
    });
  const act = async () => {
    const { offsets } = await send(false);
    await refresh();
    toast(`Reset ${format.count(offsets.length, "offset")}.`);
  };
  const dialog = ask(
    { title: `Reset the offsets of ${format.name(id)}`, verb: "Reset", act },
    row(place.fields),
    row(field("Topic", topic), field("Partition", partition)),
    outlook,
  );
  let latest = 0;
  const foresee = async () => {
    const turn = ++latest;
    const view = dialog.querySelector(":invalid")
      ? null
      : await send(true).then(previewOf, (failure) => h("p", { class: "muted" }, messageOf(failure)));
    if (turn === latest) show(outlook, view);
  };
  dialog.addEventListener("change", foresee);
  dialog.addEventListener("input", (event) => event.target instanceof HTMLInputElement && foresee());
  foresee();
}

/** @param {{offsets: Api['Move'][]}} answer */
function previewOf({ offsets }) {
  const rest = offsets.length - PREVIEW_ROWS;
  return [
    table(COLUMNS, offsets.slice(0, PREVIEW_ROWS)),
    rest > 0 && h("p", { class: "muted" }, `and ${format.count(rest, "more partition")}`),
  ];
}
