// The question that comes before anything that cannot be undone.

import { say } from "../words.js";
import { buttonFor } from "./controls.js";
import { html } from "./dom.js";
import { openDialog } from "./overlays.js";

/**
 * Ask, and return whether to go ahead.
 * @param {string} title @param {(string | null | false)[]} lines What it will do.
 * @param {string} action The words on the button that does it.
 */
export async function askToConfirm(title, lines, action) {
  const cancel = buttonFor({ text: say("page.cancel"), onTap: () => dialog.close() });
  cancel.autofocus = true;
  const confirm = buttonFor({ text: action, kind: "primary", onTap: () => dialog.close("yes") });
  const paragraphs = lines.map((line) => line && html("p", {}, line));
  const dialog = openDialog("question", title, paragraphs, [cancel, confirm]);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "yes";
}
