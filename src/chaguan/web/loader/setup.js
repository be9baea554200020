// What every page needs before its own module runs.

import { sayInvalid } from "../ui/controls.js";
import { loadWords } from "../words.js";
import "../ui/double-tap.js";

/** @type {Set<HTMLInputElement>} Those whose message is from here, and not their form's. */
const explained = new Set();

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

export async function setUpPage() {
  await loadWords();
  addEventListener("invalid", explain, { capture: true });
  // A field with a message stays invalid until that is taken away, even once code has mended it.
  for (const type of ["input", "click", "keydown"])
    addEventListener(type, forget, { capture: true });
}
