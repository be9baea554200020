// The fields and the dialog that a room's forms and questions are built from.

import { handleSubmit, idempotencyKeys } from "../club/forms.js";
import { buttonFor, field } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Control } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { LiveRoom } from "./live-room.js" */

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
  return { input, element: wideField(label, input, about) };
}

/** Put a label above a control. @param {string} label @param {Control} control */
export function wideField(label, control, about = "") {
  const labelled = field(label, control, () => about);
  return html("div", { class: "wide-fields" }, labelled);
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
  const cancel = buttonFor({ text: say("page.cancel"), onTap: () => dialog.close() });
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
 * @param {LiveRoom} live @param {Parameters<typeof openForm>[0]} form
 * @param {() => {do: string} & Record<string, unknown>} read Returns the change.
 */
export function askToChange(live, form, read) {
  return openForm(form, (keyFor) => {
    const body = read();
    return live.change(body, keyFor(body));
  });
}
