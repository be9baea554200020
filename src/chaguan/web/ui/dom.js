// Builds and updates elements. A child that is a string always becomes text, never markup.

import { hrefOf } from "../host.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * Create an HTML element. An attribute that is undefined or false is left out. An `href` is an
 * address as a server has it, and is made to lead there on either host.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function under a name such as `click` is a listener.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Built @param {Built} element @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, textOf(name, value));
    }
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/** @param {string} name @param {string | number | true} value */
function textOf(name, value) {
  if (value === true) return "";
  return name === "href" ? hrefOf(String(value)) : String(value);
}

/**
 * Replace an element's children, but leave alone those that are equal to their replacements. They
 * keep the focus and any tap that has begun, and are not laid out again.
 * @param {Element} parent @param {Node[]} wanted
 */
export function syncChildren(parent, wanted) {
  const earlier = [...parent.childNodes];
  for (const [place, child] of wanted.entries()) {
    if (!earlier[place]) parent.append(child);
    else if (!earlier[place].isEqualNode(child)) earlier[place].replaceWith(child);
  }
  for (const spare of earlier.slice(wanted.length)) spare.remove();
}

/**
 * Replace an element's content while it is in use. Unchanged content is left alone, so a listener
 * must not hold on to stale data. The focus stays on the control with the same `data-key`.
 * @param {HTMLElement} place @param {Child[]} content
 */
export function redraw(place, ...content) {
  const wanted = /** @type {HTMLElement} */ (place.cloneNode());
  wanted.append(...content.filter((part) => typeof part === "string" || part instanceof Node));
  if (wanted.isEqualNode(place)) return;
  const focused = place.querySelector(":focus")?.getAttribute("data-key");
  place.replaceChildren(...wanted.childNodes);
  const again = focused && place.querySelector(`[data-key="${focused}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
