// The form that moves a group's offsets, with a preview of where they would land.

/** @import {Api, Body} from 'brooklet-api' */

import { api } from "../api.js";
import { h } from "../dom.js";
import * as format from "../format.js";
import { ask } from "../parts/dialog.js";
import { field, numberIn, numberInput, PlaceChoice, row, textInput } from "../parts/form.js";
import { toast } from "../parts/page.js";
import { LiveTable, numeric } from "../parts/table.js";
import { messageOf } from "../visit.js";

/** @type {import('../parts/table.js').Column<Api['Move']>[]} */
const COLUMNS = [
  { title: "Topic", kind: "wide wraps", value: (move) => move.topic },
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
  const outlook = h("div", { class: "preview stack", "aria-live": "polite" });
  const list = new LiveTable(COLUMNS, () => null);
  /** @type {{terms: string, moves: Promise<Api['Move'][] | null>} | undefined} The moves are null if it failed. */
  let preview;

  /** A preview is kept until the form changes, because Reset commits exactly what it shows. */
  const foresee = () => {
    /** @type {Body<'/api/v1/groups/{group}/offsets'>} */
    const body = {
      ...(place.exact() ?? { to: place.kind.value === "latest" ? "latest" : "earliest" }),
      topic: topic.value || undefined,
      partition: numberIn(partition),
      dryRun: true,
    };
    const terms = JSON.stringify(body);
    if (preview?.terms !== terms) preview = { terms, moves: load(body, terms) };
    return preview.moves;
  };
  /**
   * @param {Body<'/api/v1/groups/{group}/offsets'>} body
   * @param {string} terms
   */
  const load = async (body, terms) => {
    outlook.replaceChildren();
    if (dialog.querySelector(":invalid")) return null;
    try {
      const { offsets } = await api.resetOffsets(id, body);
      if (preview?.terms === terms) {
        list.update(offsets);
        outlook.replaceChildren(
          list.element,
          h("p", { class: "muted" }, `Reset commits ${format.count(offsets.length, "offset")}, as listed.`),
        );
      }
      return offsets;
    } catch (failure) {
      if (preview?.terms === terms) outlook.replaceChildren(h("p", { class: "muted" }, messageOf(failure)));
      return null;
    }
  };
  const foreseeAnew = () => {
    preview = undefined;
    return foresee();
  };
  const act = async () => {
    const moves = await foresee();
    if (!moves) {
      throw new Error((await foreseeAnew()) ? "Check the preview, and press Reset again." : "Nothing was reset.");
    }
    const offsets = moves.map(({ topic, partition, offset }) => ({ topic, partition, offset }));
    await api.resetOffsets(id, { offsets, dryRun: false }).catch((failure) => {
      foreseeAnew();
      throw failure;
    });
    await refresh();
    toast(`Reset ${format.count(offsets.length, "offset")}.`);
  };
  const dialog = ask(
    { title: `Reset the offsets of ${format.name(id)}`, verb: "Reset", act },
    row(place.fields),
    row(field("Topic", topic), field("Partition", partition)),
    outlook,
  );
  dialog.addEventListener("change", foresee);
  dialog.addEventListener("input", (event) => event.target instanceof HTMLInputElement && foresee());
  foresee();
}
