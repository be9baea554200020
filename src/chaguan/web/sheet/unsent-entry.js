// Shows the entry that a device holds and can no longer send, so that it is not lost in silence.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { changeFor } from "./entry-form.js";
import { describeInFull } from "./format.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { Sheet } from "./types.js" */

/**
 * Draw the unsaved entry, if there is one, with a button that drops it unless its sheet is gone.
 * @param {Drafts} drafts @param {Sheet | undefined} sheet Undefined if it could not be fetched.
 * @param {{isSheetGone?: boolean}} [state]
 */
export function unsentEntry(drafts, sheet, { isSheetGone } = {}) {
  const { draft } = drafts;
  if (!draft) return "";
  const players = draft.players ?? sheet?.players ?? [];
  const words = sheet && describeInFull({ ...sheet, players }, changeFor(sheet, draft).entry);
  const onTap = () => {
    drafts.store(undefined);
    element.remove();
  };
  const element = html(
    "section",
    { class: "caution stack unsent-entry unprinted" },
    html("strong", {}, say(draft.isSent ? "club.unsent.maybe" : "club.unsent.title")),
    words && html("p", { dir: "auto" }, words),
    !isSheetGone && html("p", { class: "aside" }, say("club.unsent.about")),
    !isSheetGone && buttonFor({ text: say("sheet-page.drop"), onTap }),
  );
  return element;
}
