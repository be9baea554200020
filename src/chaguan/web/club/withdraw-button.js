// The button that withdraws the key of a sheet, a tournament or one of its tables.

import { askToConfirm } from "../ui/confirm.js";
import { buttonFor } from "../ui/controls.js";
import { showError, showNotice } from "../ui/overlays.js";
import { say } from "../words.js";

/**
 * It asks first.
 * @param {string[]} lines What withdrawing will do.
 * @param {() => Promise<void>} withdraw Also shows the new key.
 * @param {string} [notice] What to say afterwards.
 */
export function withdrawButton(lines, withdraw, notice = say("club.renew.done")) {
  const text = say("club.renew.button");
  const ask = async () => {
    if (!(await askToConfirm(text, lines, say("club.renew.yes")))) return;
    await withdraw();
    showNotice(notice, "info");
  };
  return buttonFor({ text, symbol: "again", onTap: () => ask().catch(showError) });
}
