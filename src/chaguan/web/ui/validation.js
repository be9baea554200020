// Our own words for a field that a browser refuses. Its own are in the language of its menus.

import { formatNumber, say } from "../words.js";

/** @type {Set<HTMLInputElement>} Those whose message is from here, and not their form's. */
const explained = new Set();

export function explainInvalidFields() {
  addEventListener("invalid", explain, { capture: true });
  // A field with a message stays invalid until that is taken away, even once code has mended it.
  for (const type of ["input", "click", "keydown"])
    addEventListener(type, forget, { capture: true });
}

/** @param {Event} event */
function explain({ target: field }) {
  if (!(field instanceof HTMLInputElement) || field.validity.customError) return;
  field.setCustomValidity(sayInvalid(field));
  explained.add(field);
}

function forget() {
  for (const field of explained) field.setCustomValidity("");
  explained.clear();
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
