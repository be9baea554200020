// The parts of a form.

import { html } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {any[]} choices @param {unknown} chosen @param {(choice: any) => string} wordFor */
export function select(choices, chosen, wordFor) {
  const options = choices.map((choice) =>
    html("option", { value: String(choice), selected: choice === chosen }, wordFor(choice)),
  );
  return html("select", {}, ...options);
}

/** @param {string} label @param {Control} control @param {(value: string) => string} about */
export function field(label, control, about) {
  const note = html("small", {}, about(control.value));
  control.addEventListener("input", () => note.replaceChildren(about(control.value)));
  return html("label", { class: "field" }, html("span", {}, label), control, note);
}
