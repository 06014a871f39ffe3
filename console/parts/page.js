// Components that most pages share.

/** @import {Content} from '../dom.js' */

import { path } from "../api.js";
import { h, part } from "../dom.js";
import * as format from "../format.js";

const TOAST_MS = 5000;

/** @typedef {'plain' | 'good' | 'warn' | 'bad' | 'info'} Tone */

/**
 * @param {{title: string, parent?: [string, string]}} place The parent's title and address.
 * @param {Content[]} actions
 */
export function heading({ title, parent }, ...actions) {
  return h(
    "header",
    { class: "heading" },
    h("div", {}, parent && h("a", { class: "parent", href: parent[1] }, parent[0]), h("h1", {}, title)),
    h("div", { class: "actions" }, ...actions),
  );
}

/** @param {Record<string, Content>} values By their titles. They go in a `dl` of the class "stats". */
export function stats(values) {
  return Object.entries(values).map(([title, value]) => h("div", {}, h("dt", {}, title), h("dd", {}, value)));
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function section(title, ...content) {
  return h("section", {}, h("h2", {}, title), ...content);
}

/**
 * @param {string} what What is not there.
 * @param {Content[]} advice How to come by it.
 */
export function emptyState(what, ...advice) {
  return h("div", { class: "empty" }, h("strong", {}, what), h("p", {}, ...advice));
}

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function badge(text, tone = "plain") {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {string} title
 * @param {() => unknown} onclick
 * @param {import('../dom.js').Attributes} [attributes]
 */
export function button(title, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, title);
}

/** @param {string} topic */
export function topicLink(topic) {
  return h("a", { href: path`#/topics/${topic}` }, topic);
}

/** @param {string} id */
export function groupLink(id) {
  return h("a", { href: path`#/groups/${id}` }, format.name(id));
}

/** @param {string} message */
export function toast(message) {
  const element = h("p", {}, message);
  part("toasts").append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}
