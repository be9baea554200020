// A dialog that asks for one of a few choices.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @template Choice
 * @param {string} name A CSS class. @param {string} title @param {Child[]} content
 * @param {[string, Choice][]} choices Each with its button's words.
 * @returns {Promise<Choice | null>} Null if it is closed with no choice made.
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

/** @param {string} title @param {string[]} lines One of the things to choose between. */
export function side(title, lines) {
  const paragraphs = lines.map((line) => html("p", {}, line));
  return html("section", { class: "one-side" }, html("h3", {}, title), ...paragraphs);
}
