// JSON, indented and coloured. It goes token by token, since parsing would round long numbers and reorder keys.

import { h } from "../dom.js";
import { visible } from "../format.js";

const TOKEN = /"(?:[^"\\]+|\\.)*"(\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s"{}[\],]+/g;
const MAX_COLOURED = 5000;
const MAX_DEPTH = 20;

/** @param {string} text */
export function isJson(text) {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** @param {string} text Valid JSON. */
export function formatJson(text) {
  /** @type {(Node | string)[]} */
  const pieces = [];
  let plain = "";
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, MAX_DEPTH))}`;
  for (const [token, colon] of text.matchAll(TOKEN)) {
    if (token === "{" || token === "[") {
      depth++;
      plain += token + newLine();
    } else if (token === "}" || token === "]") {
      depth--;
      plain += newLine() + token;
    } else if (token === ",") {
      plain += token + newLine();
    } else {
      const word = visible(colon ? token.slice(0, -colon.length) : token);
      const kind = colon ? "json-key" : token.startsWith('"') ? "json-string" : "json-literal";
      if (pieces.length < MAX_COLOURED) {
        pieces.push(plain, h("span", { class: kind }, word));
        plain = "";
      } else {
        plain += word;
      }
      plain += colon ? ": " : "";
    }
  }
  return [...pieces, plain];
}
