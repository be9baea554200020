// Helpers for the club's forms: submitting once, and asking for one of a few choices.

import { isRefusal, randomKey } from "../api/http.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * Handle a form's submissions, one at a time. A refusal is shown until the form is changed.
 * @param {HTMLFormElement} form @param {HTMLButtonElement} button @param {() => Promise<void>} send
 * @returns {HTMLElement} The element in which the reason is shown.
 */
export function handleSubmit(form, button, send) {
  const problem = html("div", { class: "problem", role: "alert" });
  // What somebody else changed meanwhile stays true, whatever is typed here.
  let isConflict = false;
  form.addEventListener("input", () => {
    if (!isConflict) problem.replaceChildren();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    problem.replaceChildren();
    try {
      await send();
    } catch (error) {
      isConflict = isRefusal(error, "tournament.clash", "sheet.clash");
      problem.prepend(html("p", {}, /** @type {Error} */ (error).message));
      problem.scrollIntoView({ block: "nearest" });
    }
    button.ariaDisabled = null;
  });
  return problem;
}

/** Return a function that gives equal requests one key, so that a form sent twice acts once. */
export function idempotencyKeys() {
  const keys = new Map();
  return (/** @type {object} */ body) => {
    const request = JSON.stringify(body);
    if (!keys.has(request)) keys.set(request, randomKey());
    return keys.get(request);
  };
}

/**
 * Open a dialog with one button for each choice, and wait for the answer.
 * @template Choice @param {string} name A CSS class.
 * @param {string} title @param {Child[]} content
 * @param {[string, Choice][]} choices Each button's text and value.
 * @returns {Promise<Choice | null>} Null if the dialog is closed with no choice made.
 */
export function askToChoose(name, title, content, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map(([text, choice]) => {
      const onTap = () => {
        resolve(choice);
        dialog.close();
      };
      return buttonFor({ text, onTap });
    });
    const row = html("div", { class: "button-row" }, ...buttons);
    const dialog = openDialog(name, title, content, [row]);
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** Draw one of the alternatives in such a dialog. @param {string} title @param {string[]} lines */
export function alternative(title, lines) {
  const paragraphs = lines.map((line) => html("p", {}, line));
  return html("section", { class: "alternative" }, html("h3", {}, title), ...paragraphs);
}
