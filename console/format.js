// Formats numbers, times and client-supplied text for display.

const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const MAX_NAME_CHARS = 300;

/** @type {[number, string][]} */
const SPANS = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "min"],
  [1000, "s"],
];

/** @param {number | null} value */
export function number(value) {
  return value === null ? "–" : WHOLE.format(value);
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} sizeBytes */
export function size(sizeBytes) {
  const units = ["B", "kB", "MB", "GB", "TB", "PB"];
  const power = sizeBytes < 1000 ? 0 : Math.floor(Math.log10(sizeBytes) / 3);
  return `${SHORT.format(sizeBytes / 1000 ** power)} ${units[power]}`;
}

/** @param {number} ms */
export function duration(ms) {
  const span = SPANS.find(([unitMs]) => ms >= unitMs);
  return span ? `${number(Math.round(ms / span[0]))} ${span[1]}` : `${SHORT.format(ms)} ms`;
}

/** @param {number | null} timestampMs It is shown in local time. A client may have sent any number. */
export function time(timestampMs) {
  if (timestampMs === null || timestampMs < 0) return "–";
  const local = new Date(timestampMs - new Date(timestampMs).getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? String(timestampMs) : local.toISOString().replace("T", " ").slice(0, -1);
}

/** @param {string} text Characters that would hide or reorder their neighbours are shown as escapes. */
export function visible(text) {
  return text.replace(
    /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** @param {string} text Texts that differ only in case, or in how their accents are encoded, give the same result. */
export function foldCase(text) {
  return text.toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize();
}

/** @param {string} text A name that a client chose. */
export function name(text) {
  return text === "" ? "(no name)" : visible(text.length > MAX_NAME_CHARS ? `${text.slice(0, MAX_NAME_CHARS)}…` : text);
}

/** @param {{topic: string, partition: number}[]} all They become "orders 0–3, 7; audit 1". */
export function partitions(all) {
  /** @type {Map<string, [number, number][]>} */
  const runs = new Map();
  for (const { topic, partition } of [...all].sort((a, b) => a.partition - b.partition)) {
    const own = runs.get(topic) ?? [];
    const last = own.at(-1);
    if (last?.[1] === partition - 1) last[1] = partition;
    else own.push([partition, partition]);
    runs.set(topic, own);
  }
  return [...runs]
    .map(([topic, own]) => `${topic} ${own.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(", ")}`)
    .sort()
    .join("; ");
}
