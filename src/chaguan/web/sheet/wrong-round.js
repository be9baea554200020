// A tournament's slips look alike, so a sheet says when it is not of the round that the room is in.

import { askToChoose } from "../club/choice-dialog.js";
import { pathTo } from "../club/keys.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { hasEntries } from "./live-sheet.js";

/** @import { Sheet } from "./types.js" */

/** @param {Sheet} sheet Empty if there is nothing to warn of. */
export function roundWarning({ tournament, may_write, is_over }) {
  if (!tournament || !may_write || tournament.round === tournament.current) return "";
  const isPastAndDone = tournament.round < tournament.current && is_over;
  return isPastAndDone ? "" : say("sheet-page.other-round.warning", tournament);
}

/** @param {Sheet} sheet Whether a line now would be its first, and before its round has come up. */
export function isTooEarly(sheet) {
  const { tournament } = sheet;
  return !hasEntries(sheet) && tournament !== null && tournament.round > tournament.current;
}

/** @param {Sheet} sheet @returns {Promise<boolean>} Whether to write on it all the same. */
export async function confirmRound({ tournament }) {
  if (!tournament) return true;
  const about = html("p", {}, say("sheet-page.other-round.about", tournament));
  const choice = await askToChoose(
    "other-round",
    say("sheet-page.other-round.title"),
    [about],
    [
      [say("sheet-page.other-round.find"), "find"],
      [say("sheet-page.other-round.write", tournament), "write"],
    ],
  );
  if (choice === "find") location.assign(pathTo("tournament", tournament.id));
  return choice === "write";
}
