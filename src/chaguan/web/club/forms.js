// What a tournament's forms share.

import { isRefusal } from "../api/http.js";
import { numberBox, numberIn } from "../club/number-box.js";
import { field } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** The server has the last word on these. */
export const MAX_PLAYERS = 400;
export const MAX_NAME_LENGTH = 40;
const MAX_ROUNDS = 20;
const MAX_TITLE_LENGTH = 80;

/**
 * @param {{title: string, rounds: number, fewest: number}} start
 * @param {string} about What is said under the number of rounds.
 */
export function titleAndRounds({ title, rounds, fewest }, about) {
  const text = html("input", { value: title, maxlength: MAX_TITLE_LENGTH, dir: "auto" });
  const count = numberBox({ value: rounds });
  const label = say("tournament.new.rounds");
  const fields = [
    wide(field(say("tournament.new.name"), text, () => say("tournament.new.name-about"))),
    field(label, count, () => about),
  ];
  const range = { low: fewest, high: MAX_ROUNDS };
  return { fields, read: () => ({ title: text.value, rounds: numberIn(count, label, range) }) };
}

export function aboutRounds() {
  return say("tournament.new.rounds-about", { limit: MAX_ROUNDS });
}

/** @param {HTMLElement} labelled A field whose control needs a line of its own. */
export function wide(labelled) {
  labelled.classList.add("wide");
  return labelled;
}

/**
 * Send a form once at a time, and show why if it is refused, until the form is changed.
 * What was filled in stays.
 * @param {HTMLFormElement} form @param {HTMLButtonElement} button @param {() => Promise<void>} send
 * @returns {HTMLElement} Where the reason is shown.
 */
export function onSending(form, button, send) {
  const problem = html("div", { class: "problem", role: "alert" });
  // What somebody else changed meanwhile stays true, whatever is typed here.
  let isClash = false;
  form.addEventListener("input", () => {
    if (!isClash) problem.replaceChildren();
  });
  form.addEventListener("submit", async (sending) => {
    sending.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    problem.replaceChildren();
    try {
      await send();
    } catch (error) {
      isClash = isRefusal(error, "tournament.clash") || isRefusal(error, "sheet.clash");
      problem.prepend(html("p", {}, /** @type {Error} */ (error).message));
      problem.scrollIntoView({ block: "nearest" });
    }
    button.ariaDisabled = null;
  });
  return problem;
}
