// Which screen a table's page shows, and the screen for a message or a question in place of the
// table.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

export const messageScreen = html("div", { class: "page-message" });

/** @param {"message" | "waiting" | "table"} screen */
export function showScreen(screen) {
  document.body.dataset.showing = screen;
}

/** @param {string[]} lines @param {Element[]} buttons */
function showMessage(lines, buttons) {
  const words = html("div", { role: "alert" }, ...lines.map((line) => html("p", {}, line)));
  messageScreen.replaceChildren(words, ...buttons);
  showScreen("message");
}

/**
 * Say why the table cannot be shown, with links that lead on. The last is the one home.
 * @param {string[]} lines @param {{href: string, text: string}[]} [ways]
 */
export function showFinalMessage(lines, ways = []) {
  const links = [...ways, { href: "/", text: say("page.home") }].map(({ href, text }, place) =>
    html("a", { class: place ? "button" : "button primary", href }, text),
  );
  showMessage(lines, links);
}

/**
 * Ask a question, and return the place of the choice that is tapped. The first is the safe one.
 * @param {string[]} lines @param {string[]} choices @returns {Promise<number>}
 */
export function askQuestion(lines, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map((text, place) =>
      buttonFor({ text, kind: place ? undefined : "primary", onTap: () => resolve(place) }),
    );
    showMessage(lines, buttons);
  });
}
