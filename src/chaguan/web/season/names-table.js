// The tables of results, whose rows each have a name and then figures.

import { html } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string} kind A CSS class. @param {string[]} headings @param {Element[]} rows
 * @param {number} [nameColumn]
 */
export function namesTable(kind, headings, rows, nameColumn = 0) {
  const cells = headings.map((heading, column) =>
    html("th", { scope: "col", class: column === nameColumn && "name-column" }, heading),
  );
  const head = html("thead", {}, html("tr", {}, ...cells));
  return html("table", { class: `figures results ${kind}` }, head, html("tbody", {}, ...rows));
}

/** @param {Child} name @param {Child[]} figures */
export function namedRow(name, figures, isOwn = false) {
  const heading = html("th", { scope: "row", class: "name-column" }, name);
  const cells = figures.map((figure) => html("td", {}, figure));
  return html("tr", { class: isOwn && "own" }, heading, ...cells);
}
