// A group's lag in words, and what is wrong with it.

/** @import {Api} from 'brooklet-api' */

import * as format from "../format.js";
import { badge } from "./page.js";

/** @param {{lag: number | null, warnings: Api['GroupWarnings']}} group */
export function totalLag({ lag, warnings }) {
  if (warnings.unknownLag === 0) return format.number(lag);
  return lag === null ? "Unknown" : `At least ${format.number(lag)}`;
}

/** @param {Partial<Record<keyof Api['GroupWarnings'], number | boolean>>} warnings */
export function lagBadges({ pastEnd, beforeStart, blocked }) {
  const all = [
    pastEnd ? badge("offset past the end", "bad") : null,
    beforeStart ? badge("records deleted unread", "warn") : null,
    blocked ? badge("held by a transaction", "warn") : null,
  ];
  return all.flatMap((each) => (each ? [" ", each] : []));
}
