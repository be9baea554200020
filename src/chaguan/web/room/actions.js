// The lists of actions on a room's pages, and the button that opens one for a row.

import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog, showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @typedef {{text: string, about?: string, onTap: () => unknown}} Action */

/** Run what a tap asks for, and show any refusal as a notice. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    showError(error);
  }
}

/** Draw a column of wide buttons, each with a line about it. @param {(Action | false)[]} actions */
export function actionList(actions) {
  const rows = actions
    .filter((action) => action !== false)
    .map(({ text, about, onTap }) => {
      const words = html("span", {}, html("strong", {}, text), about && html("small", {}, about));
      const attributes = { type: "button", "data-key": text, click: () => attempt(onTap) };
      return html("li", {}, html("button", attributes, words, icon("forward")));
    });
  return html("ul", { class: "action-list" }, ...rows);
}

/** Open a dialog of actions, which closes when one is chosen. @param {string} title @param {(Action | false)[]} actions */
export function openActions(title, actions) {
  const list = actionList(actions);
  const dialog = openDialog("room-actions", title, [list]);
  const close = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.closest("button")) dialog.close();
  };
  list.addEventListener("click", close, { capture: true });
}

/**
 * Return the button that opens a row's actions. `key` tells it from those of other rows.
 * @param {string} name @param {string} key @param {() => void} click
 */
export function moreButton(name, key, click) {
  const label = say("room-page.more-for", { name });
  const attributes = { class: "button more", type: "button", "aria-label": label, click };
  return html("button", { ...attributes, "data-key": key }, icon("more"));
}
