// Boxes for whole numbers, and the parsing of what is typed in them. They are text inputs, since
// Safari and Firefox let a number input hold any text and then report it as empty.

import { html } from "../ui/dom.js";
import { formatNumber, say } from "../words.js";

/** @import { Attributes } from "../ui/dom.js" */

const WHOLE_NUMBER = /^[+-]?\d+$/;
/** What keyboards, input methods and pasted text have for a minus sign. */
const MINUS_SIGNS = /[\u2010-\u2015\u2212\u30fc]/g;

/** Convert full-width digits and minus signs to ASCII. @param {string} text */
function toAscii(text) {
  return text.normalize("NFKC").replace(MINUS_SIGNS, "-").trim();
}

/**
 * Parse a whole number as people type it.
 * @param {string} text
 * @returns {number | string | null} Null if it is empty, and the text itself if it is no number.
 */
export function parseNumber(text) {
  const digits = toAscii(text);
  if (digits === "") return null;
  const number = Number(digits);
  // Adding 0 turns −0 into 0.
  return WHOLE_NUMBER.test(digits) && Number.isSafeInteger(number) ? number + 0 : text.trim();
}

/** @param {unknown} value @param {{low: number, high: number}} range @returns {value is number} */
export function isInRange(value, { low, high }) {
  return typeof value === "number" && low <= value && value <= high;
}

/** @param {string} text */
export function withOtherSign(text) {
  const digits = toAscii(text);
  return digits.startsWith("-") ? digits.slice(1) : `−${digits.replace(/^\+/, "")}`;
}

/** @param {Attributes} attributes */
export function numberBox(attributes) {
  const box = html("input", {
    class: "number",
    inputmode: "numeric",
    autocomplete: "off",
    ...attributes,
  });
  selectOnTap(box);
  return box;
}

/**
 * Select the number on a tap, so that typing replaces it. A caret before a 0 would make 50 into
 * 500.
 * @param {HTMLInputElement} box
 */
function selectOnTap(box) {
  let hadFocus = false;
  box.addEventListener("mousedown", () => {
    hadFocus = box === document.activeElement;
  });
  box.addEventListener("click", () => {
    const isSignChosen = hadFocus || !/[1-9]/.test(box.value);
    if (isSignChosen) selectDigits(box);
    else box.select();
  });
}

/** Select all but the sign. @param {HTMLInputElement} box */
function selectDigits(box) {
  box.setSelectionRange(/^[−-]/.test(box.value) ? 1 : 0, box.value.length);
}

/**
 * Return the number in a box. If it has none in the range, focus the box and throw the reason.
 * @param {HTMLInputElement} box @param {string} label @param {{low: number, high: number}} range
 */
export function requireNumber(box, label, range) {
  const value = parseNumber(box.value);
  if (isInRange(value, range)) return value;
  box.focus();
  if (value === null) throw new Error(say("club.number.missing", { label }));
  if (typeof value === "string") throw new Error(say("club.number.unreadable", { label, value }));
  throw new Error(say("club.number.out-of-range", { label, ...range }));
}

/**
 * Draw a box for each player's score, with a sign button since a phone's keypad has no minus.
 * @param {string[]} names @param {(number | string | null)[]} scores
 * @param {Attributes} [attributes]
 */
export function scoreBoxes(names, scores, attributes = {}) {
  const boxes = names.map((name, seat) => {
    const score = scores[seat] ?? "";
    const value = typeof score === "number" ? formatNumber(score) : score;
    return numberBox({ value, "aria-label": name, ...attributes });
  });
  const cells = boxes.flatMap((box, seat) => [html("bdi", {}, names[seat]), signButton(box), box]);
  return { boxes, element: html("div", { class: "score-boxes" }, ...cells) };
}

/** @param {HTMLInputElement} box */
function signButton(box) {
  const click = () => {
    box.value = withOtherSign(box.value);
    box.focus();
    selectDigits(box);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // Tab skips this button, since a keyboard has a minus key.
  const attributes = { class: "button", type: "button", tabindex: -1, click };
  return html("button", { ...attributes, "aria-label": say("club.number.sign") }, "+/−");
}
