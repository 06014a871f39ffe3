// The warning at the top of every page. While it shows, the page has no colour, so that nothing looks healthy.

import { part } from "./dom.js";

const SILENT_MS = 3000;
const SLOW_MS = 10_000;
const CHECK_MS = 250;

/** @type {Map<object, string>} By what has reported each. */
const messages = new Map();
/** @type {Set<{startMs: number}>} The oldest first. */
const pendingCalls = new Set();
let lastAnswerMs = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {object} source Only it can take the warning back.
 * @param {string | null} message
 */
export function setBanner(source, message) {
  if (message === null) messages.delete(source);
  else messages.set(source, message);
  const [first] = messages.values();
  const banner = part("banner");
  const text = first === undefined ? "" : `${first} This page may be out of date.`;
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = first === undefined;
}

/**
 * Warns while a call is overdue. A frozen broker still takes connections, so its calls never fail.
 * @template T
 * @param {Promise<T>} answer
 */
export async function watched(answer) {
  const call = { startMs: performance.now() };
  pendingCalls.add(call);
  timer ??= setInterval(checkCalls, CHECK_MS);
  try {
    const value = await answer;
    lastAnswerMs = performance.now();
    return value;
  } finally {
    pendingCalls.delete(call);
  }
}

function checkCalls() {
  const [oldest] = pendingCalls;
  if (!oldest) {
    clearInterval(timer);
    timer = undefined;
  }
  const nowMs = performance.now();
  const waitedMs = oldest ? nowMs - oldest.startMs : 0;
  if (Math.min(waitedMs, nowMs - lastAnswerMs) > SILENT_MS) {
    setBanner(pendingCalls, "The broker does not answer. It may be frozen, or out of reach.");
  } else {
    setBanner(pendingCalls, waitedMs > SLOW_MS ? "The broker is slow to answer." : null);
  }
}
