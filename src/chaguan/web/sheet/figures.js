// What a line comes to: each player's gain or loss.

import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { formatSigned } from "../words.js";

/** On a phone, a longer name needs smaller type. */
const LETTERS_THAT_FIT = 8;

/** @param {string[]} names @returns {string} The classes of a row with a column for each. */
export function bySeat(names) {
  const isTight = names.length > 2 && names.some((name) => name.length > LETTERS_THAT_FIT);
  return isTight ? "by-seat long-names" : "by-seat";
}

/** @param {number} score */
export function change(score) {
  return html(
    "strong",
    { class: score > 0 ? "gain" : score < 0 ? "loss" : "nil" },
    formatSigned(score),
  );
}

/** @param {number[]} scores @param {string[]} names */
export function scoreRow(scores, names) {
  const cells = scores.map((score, seat) =>
    html("li", {}, nameElement(names[seat], names), change(score)),
  );
  return html("ul", { class: "score-row" }, ...cells);
}
