// Boxes for whole numbers. They are text boxes, since Safari and Firefox let a number box hold any
// text and then report it as empty.

import { html } from "../ui/dom.js";
import { formatNumber, say } from "../words.js";
import { isInRange, readNumber, withOtherSign } from "./numbers.js";

/** @import { Attributes } from "../ui/dom.js" */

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
 * What is typed after a tap replaces the number. A caret would land before a 0, and make 50 into 500.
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

/** @param {HTMLInputElement} box */
function selectDigits(box) {
  box.setSelectionRange(/^[−-]/.test(box.value) ? 1 : 0, box.value.length);
}

/**
 * The number in a box. If it holds none in the range, it gets the focus and the reason is thrown.
 * @param {HTMLInputElement} box @param {string} label @param {{low: number, high: number}} range
 */
export function numberIn(box, label, range) {
  const value = readNumber(box.value);
  if (isInRange(value, range)) return value;
  box.focus();
  if (value === null) throw new Error(say("club.number.missing", { label }));
  if (typeof value === "string") throw new Error(say("club.number.unreadable", { label, value }));
  throw new Error(say("club.number.out-of-range", { label, ...range }));
}

/**
 * A line for each player's score. A phone's keypad has no minus sign, so each has a button for it.
 * @param {string[]} names @param {(number | string | null)[]} scores @param {Attributes} [attributes]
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
  // A keyboard has a minus key, and so passes this by.
  const attributes = { class: "button", type: "button", tabindex: -1, click };
  return html("button", { ...attributes, "aria-label": say("club.number.sign") }, "+/−");
}
