// Small parts that the season's page and a member's page share.

import { html } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * Return a button that keeps the focus through `redraw`.
 * @param {string} key @param {Child} content @param {EventListener} click
 * @param {import("../ui/dom.js").Attributes} [more]
 */
export function keyedButton(key, content, click, more = {}) {
  const attributes = { class: "button", type: "button", "data-key": key, click, ...more };
  return html("button", attributes, content);
}

/** @param {string} text */
export function aside(text) {
  return html("p", { class: "aside" }, text);
}

/** Set panels in columns, which on a phone follow one another. @param {Child[][]} panels */
export function columns(...panels) {
  return html("div", { class: "columns" }, ...panels.map((each) => html("div", {}, ...each)));
}
