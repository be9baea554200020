// A dialog with a short form, which closes once the form has been accepted.

import { handleSubmit } from "../club/forms.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showNotice } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string} title @param {Child[]} content @param {string} confirm The button's words.
 * @param {() => Promise<string | undefined>} send It throws to refuse, and may return a notice.
 */
export function openForm(title, content, confirm, send) {
  const form = html("form", { id: "season-form", class: "stack", novalidate: true }, ...content);
  const submit = html("button", { class: "button primary", form: form.id }, confirm);
  const cancel = buttonFor({ text: say("season.cancel"), onTap: () => dialog.close() });
  const dialog = openDialog("season-form", title, [form], [cancel, submit]);
  const problem = handleSubmit(form, submit, async () => {
    const notice = await send();
    dialog.close();
    if (notice) showNotice(notice, "info");
  });
  form.append(problem);
}

/** Put a label above a control. @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return html("label", { class: "labelled" }, html("span", {}, label), control);
}
