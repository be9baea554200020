// What takes the place of a match's card that has just been removed from a list.

import { loadOnDemand } from "../loader/lazy.js";
import { buttonFor } from "../ui/controls.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Seat } from "../storage.js" */

/** It says `deleted` when a table has been, which may have had a card on each list. */
export const deletions = new EventTarget();

/**
 * Offer to bring a card back and, if its table is this player's to delete, to do that.
 * @param {HTMLElement} item @param {{game: string, seat?: Seat | null}} match `game` is its name.
 * @param {() => void} bringBack
 */
export function showRemoved(item, { game, seat }, bringBack) {
  const back = buttonFor({ text: say("home.bring-back", { game }), onTap: bringBack });
  item.replaceChildren(back);
  back.focus();
  if (!seat || !mayDelete(seat)) return;
  const remove = async () => {
    const { deleteTable } = await loadOnDemand(import("../play/delete-table.js"));
    if (await deleteTable(seat)) deletions.dispatchEvent(new Event("deleted"));
  };
  item.append(
    buttonFor({ text: say("page.delete-for-good"), onTap: () => remove().catch(showError) }),
  );
}

/** @param {Seat} stored */
function mayDelete({ room, seat, host, invite, retried, otherToken }) {
  if (room) return room.may_delete;
  // A seat that an earlier release stored does not say who the host is, but only they have these.
  return Boolean(invite || retried || otherToken) || (host !== undefined && seat === host);
}
