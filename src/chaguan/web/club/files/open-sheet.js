// Opens a score sheet from a file or from pasted scores, after a preview.

import { randomKey } from "../../api/http.js";
import { html } from "../../ui/dom.js";
import { openDialog } from "../../ui/overlays.js";
import { say } from "../../words.js";
import { handleSubmit } from "../forms.js";
import { acceptDrops, FileField, filePicker } from "./file-field.js";
import { GameChooser } from "./game-chooser.js";
import { SHEET_ROLES } from "./rows-panel.js";

/** @import { Preview } from "./upload.js" */
/** @typedef {(opened: {id: string, token: string}) => void} OnOpened */

/** Draw the buttons to pick a file and to paste scores. @param {OnOpened} onOpened */
export function openSheetButton(onOpened) {
  /** @param {File} file */
  const open = (file) => openPreview(onOpened).setFile(file);
  const { button, input } = filePicker(say("files.open-sheet"), open);
  const paste = { class: "button", type: "button", click: () => openPreview(onOpened) };
  acceptDrops(document.documentElement, open);
  const pasting = html("button", paste, say("files.paste-sheet"));
  return html("div", { class: "button-row" }, button, pasting, input);
}

/** Open the preview's dialog, and return its field. @param {OnOpened} onOpened */
function openPreview(onOpened) {
  const game = new GameChooser((choices) => field.upload.choose(choices));
  const open = html("button", { class: "button primary", hidden: true }, say("files.open"));
  /** An Idempotency-Key, so that a preview confirmed twice opens one sheet. */
  let key = "";

  /** @param {Preview | null} preview */
  const onShown = (preview) => {
    key = randomKey();
    open.hidden = !preview || Boolean(preview.problem);
    game.show(preview);
  };
  const field = new FileField({
    path: "/club/files/sheet",
    label: say("files.scores"),
    about: say("files.scores-about"),
    roles: SHEET_ROLES,
    onShown,
  });

  const form = html("form", { class: "stack" }, field.element, game.element);
  field.delaySubmit(form);
  const problem = handleSubmit(form, open, async () => {
    field.confirmed();
    const opened = await field.upload.send({ confirm: "true" }, key);
    dialog.close();
    onOpened(opened);
  });
  form.append(problem, open);
  const dialog = openDialog("file-preview", say("files.sheet-title"), [form]);
  return field;
}
