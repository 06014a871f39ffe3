// Builds DOM elements from values. A string is always text, so nothing that a client sent can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit"];

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Content[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Makes the element hold these children, changing as little as it can, so that a refresh disturbs neither the focus
 * nor a selection.
 * @param {Element} element
 * @param {Content[]} children
 */
export function show(element, ...children) {
  const wanted = nodesOf(children);
  const present = [...element.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) element.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) morph(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  present.slice(wanted.length).forEach((old) => old.remove());
}

/** @param {string} id One that index.html has. */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function morph(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (old.getAttribute(name) !== value) set(old, name, value);
  }
  HANDLERS.forEach((name) => Reflect.set(old, name, Reflect.get(wanted, name)));
  show(old, [...wanted.childNodes]);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
function fill(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => set(element, name, value));
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function set(element, name, value) {
  if (typeof value === "function") Reflect.set(element, name, value);
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  // The content security policy forbids the attribute, and allows the object.
  else if (name === "style" && element instanceof HTMLElement) element.style.cssText = String(value);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {Content[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}
