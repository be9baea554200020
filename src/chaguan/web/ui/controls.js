// The controls that pages share: buttons, form fields, and the parts of a page's header.

import { formatNumber, LANGUAGES, language, say, switchLanguage } from "../words.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Button
 * @property {string} text
 * @property {() => void} onTap
 * @property {"primary" | "quiet" | "tool"} [kind]
 * @property {import("./icons.js").IconName} [symbol]
 * @property {Element[]} [pieces]
 * @property {string} [label]
 * @property {string} [key] It keeps the focus on this button through `redraw`.
 * @property {string} [action] The action that it plays.
 * @property {string} [rank] That action's place among the hints.
 * @property {boolean} [dimmed] It cannot be used now, and its `onTap` says why.
 */

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {Button} button */
export function buttonFor({ text, onTap, kind, pieces, symbol, label, key, dimmed, rank }) {
  return html(
    "button",
    {
      class: `button ${kind ?? ""}`,
      type: "button",
      "aria-label": label,
      "aria-disabled": dimmed && "true",
      "data-key": key,
      "data-rank": rank,
      click: onTap,
    },
    symbol && icon(symbol),
    pieces && html("span", { class: "pieces" }, ...pieces),
    text && html("span", {}, text),
  );
}

/** @param {any[]} choices @param {unknown} chosen @param {(choice: any) => string} wordFor */
export function select(choices, chosen, wordFor) {
  const options = choices.map((choice) =>
    html("option", { value: String(choice), selected: choice === chosen }, wordFor(choice)),
  );
  return html("select", {}, ...options);
}

/** @param {string} label @param {Control} control @param {(value: string) => string} [about] */
export function field(label, control, about = () => "") {
  const note = html("small", {}, about(control.value));
  control.addEventListener("input", () => note.replaceChildren(about(control.value)));
  return html("label", { class: "field" }, html("span", {}, label), control, note);
}

export function languageSelect() {
  const control = select(Object.keys(LANGUAGES), language, (tag) => LANGUAGES[tag]);
  control.className = "language-switch";
  control.ariaLabel = say("settings.language");
  for (const option of control.options) option.lang = option.value;
  control.addEventListener("change", () => switchLanguage(control.value));
  return control;
}

/** Return the teahouse's seal, as a link to the home page. */
export function homeLink() {
  return html("a", { class: "seal", href: "/", "aria-label": say("page.home") }, "茶");
}

/** Return a title's second line, whose last parts may not fit. @param {string[]} parts */
export function subtitle(parts) {
  return html("small", {}, ...parts.map((part) => html("span", {}, part)));
}

/** @param {Pick<HTMLInputElement, "validity" | "type" | "min" | "max">} field */
export function sayInvalid({ validity, type, min, max }) {
  if (validity.badInput || validity.stepMismatch) return say("invalid.whole-number");
  if (validity.valueMissing) {
    return say(["radio", "checkbox"].includes(type) ? "invalid.unchosen" : "invalid.empty");
  }
  const [low, high] = [min, max].map((end) => formatNumber(Number(end)));
  const isOutside = validity.rangeUnderflow || validity.rangeOverflow;
  if (isOutside && min && max) return say("invalid.range", { low, high });
  if (validity.rangeUnderflow) return say("invalid.too-low", { low });
  if (validity.rangeOverflow) return say("invalid.too-high", { high });
  return say("invalid.other");
}

/** Return a button with a cross on it. @param {string} label @param {() => void} click */
export function closeButton(label, click) {
  const attributes = { class: "close", type: "button", "aria-label": label, click };
  return html("button", attributes, icon("close"));
}
