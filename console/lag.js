// Each group's lag over the last minutes. The broker keeps no history, so it begins when the console is opened.

/** @typedef {{atMs: number, lag: number | null}} Sample The lag is null while it is unknown. */

const KEPT_MS = 15 * 60_000;
const MIN_GAP_MS = 1000;

/** @type {Map<string, Sample[]>} */
const histories = new Map();

/** @param {{id: string, lag: number | null}} group */
export function noteLag({ id, lag }) {
  const atMs = Date.now();
  const samples = (histories.get(id) ?? []).filter((sample) => atMs - sample.atMs < KEPT_MS);
  const last = samples.at(-1);
  if (last && atMs - last.atMs < MIN_GAP_MS) last.lag = lag;
  else samples.push({ atMs, lag });
  histories.set(id, samples);
}

/** @param {{groups: {id: string, lag: number | null}[], offline: number[]}} list Only a whole one shows that a group is gone. */
export function noteAllLags({ groups, offline }) {
  const ids = new Set(groups.map((group) => group.id));
  [...histories.keys()].filter((id) => offline.length === 0 && !ids.has(id)).forEach((id) => histories.delete(id));
  groups.forEach(noteLag);
}

/** @param {string} id */
export function lagHistory(id) {
  return histories.get(id) ?? [];
}
