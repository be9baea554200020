// The fields, questions and lists of actions that a room's pages are built from.

import { handleSubmit, idempotencyKeys } from "../club/forms.js";
import { buttonFor, field } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog, showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Child } from "../ui/dom.js" */

/** @typedef {{text: string, about?: string, onTap: () => unknown}} Action */

/** The server checks these limits too. */
const MAX_NAME_LENGTH = 40;
const MAX_TITLE_LENGTH = 80;

/** Build the field for a person's name. @param {string} label @param {string} value */
export function nameField(label, value, about = "") {
  return textField(label, about, { value, maxlength: MAX_NAME_LENGTH });
}

/** Build the field for the name of a room or of rules. @param {string} label @param {string} value */
export function titleField(label, value, about = "") {
  return textField(label, about, { value, maxlength: MAX_TITLE_LENGTH });
}

/** @param {string} label @param {string} about @param {{value: string, maxlength: number}} limits */
function textField(label, about, limits) {
  const input = html("input", { ...limits, required: true, dir: "auto", autocomplete: "off" });
  const labelled = field(label, input, () => about);
  return { input, element: html("div", { class: "wide-fields" }, labelled) };
}

/** @param {string} label @param {string} about */
export function switchField(label, about) {
  const input = html("input", { type: "checkbox", role: "switch" });
  return { input, element: field(label, input, () => about) };
}

/**
 * Open a question or a form. It closes when `send` succeeds, and otherwise shows why it did not.
 * `send` is given a function that returns a request's Idempotency-Key.
 * @param {{title: string, content: Child[], action: string}} form A string in it is a paragraph.
 * @param {(keyFor: (body: object) => string) => Promise<unknown>} send
 */
export function openForm({ title, content, action }, send) {
  const parts = content.map((part) => (typeof part === "string" ? html("p", {}, part) : part));
  const form = html("form", { id: "room-form", class: "stack" }, ...parts);
  const submit = html("button", { class: "button primary", form: form.id }, action);
  const cancel = buttonFor({ text: say("room-page.cancel"), onTap: () => dialog.close() });
  const keyFor = idempotencyKeys();
  const problem = handleSubmit(form, submit, async () => {
    await send(keyFor);
    dialog.close();
  });
  form.append(problem);
  const dialog = openDialog("room-form", title, [form], [cancel, submit]);
  return dialog;
}

/**
 * Open a form that makes one change to the room.
 * @param {import("./live-room.js").LiveRoom} live @param {Parameters<typeof openForm>[0]} form
 * @param {() => {do: string} & Record<string, unknown>} read Returns the change.
 */
export function askToChange(live, form, read) {
  return openForm(form, (keyFor) => {
    const body = read();
    return live.change(body, keyFor(body));
  });
}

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
