// Command lines for the reader to copy.

/** @import {Api} from 'brooklet-api' */

import { h } from "../dom.js";

const DEFAULT_ADDRESSES = ["localhost:9092", "127.0.0.1:9092"];

/**
 * Adds what the command needs to reach this broker, and not another that has the default port.
 * @param {string} line
 * @param {Api['Broker']} broker
 */
export function command(line, { listeners }) {
  const listener = listeners.find(({ protocol }) => protocol === "PLAINTEXT") ?? listeners[0];
  const words = [line];
  if (listener && !DEFAULT_ADDRESSES.includes(listener.address)) words.push(`-b ${listener.address}`);
  if (listener && listener.protocol !== "PLAINTEXT") words.push("--command-config client.properties");
  return h("code", {}, words.join(" "));
}
