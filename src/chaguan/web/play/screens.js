// A word at the door, in place of the table: why it cannot be shown, or a question to settle first.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

export const door = html("div", { class: "page-message" });

/** @param {"message" | "waiting" | "table"} part The one that the page shows. */
export function showOnly(part) {
  document.body.dataset.showing = part;
}

/** @param {string[]} lines @param {Element[]} buttons */
function stopAtTheDoor(lines, buttons) {
  const words = html("div", { role: "alert" }, ...lines.map((line) => html("p", {}, line)));
  door.replaceChildren(words, ...buttons);
  showOnly("message");
}

/** @param {string[]} lines */
export function turnAway(...lines) {
  stopAtTheDoor(lines, [html("a", { class: "button primary", href: "/" }, say("page.home"))]);
}

/**
 * @param {string[]} lines @param {string[]} choices The first is the safe one.
 * @returns {Promise<number>} The place of the one that was tapped.
 */
export function askAtTheDoor(lines, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map((text, place) =>
      buttonFor({ text, kind: place ? undefined : "primary", onTap: () => resolve(place) }),
    );
    stopAtTheDoor(lines, buttons);
  });
}
