// Deleting a sheet or a tournament and putting one away, after a question, and what its page says
// once it has gone.

import { isRefusal } from "../api/http.js";
import { deleteItem } from "../api/items.js";
import { putAway } from "../api/rooms.js";
import { goTo } from "../host.js";
import { roomPath, wayBackTo, wayToRoom } from "../room/links.js";
import { askToConfirm } from "../ui/confirm.js";
import { say } from "../words.js";
import { showPageError } from "./layout.js";
import { forgetVisit } from "./visited.js";

/** @import { Refusal } from "../api/http.js" */
/** @import { Kind } from "./visited.js" */

/** @typedef {{id: string, name: string}} RoomName */
/** @typedef {{kind: Kind, id: string, room: RoomName | null}} Item */

const MISSING = ["sheet.no-sheet", "tournament.missing", "room.missing"];

/** @param {Item} item @param {string | null} token */
export async function askToDelete({ kind, id, room }, token) {
  const lines = [say(`club.delete.${kind}-about`), room && say("club.delete.in-room")];
  if (!(await askToConfirm(say(`club.delete.${kind}`), lines, say("page.delete-for-good")))) return;
  await deleteItem(kind, id, token);
  forgetVisit(kind, id);
  goTo(room ? roomPath(room.id) : "/club");
}

/** @param {string} id @param {RoomName} room */
export async function askToPutAway(id, room) {
  const title = say("club.put-away.title");
  if (!(await askToConfirm(title, [say("club.put-away.about")], title))) return;
  await putAway(room.id, id);
  goTo(roomPath(room.id));
}

/** Return whether an error says that there is no such thing, or no longer. @param {unknown} error */
export function isMissing(error) {
  return isRefusal(error, ...MISSING);
}

/**
 * Replace a page with why it cannot be shown, and take what is out of reach off the lists.
 * @param {HTMLElement} main @param {Item} item @param {Refusal} why
 * @param {boolean} wasShown Whether the page has had it, which proves that the link is whole.
 */
export function showGone(main, { kind, id, room }, why, wasShown) {
  if (isMissing(why) || wayToRoom(why)) forgetVisit(kind, id, { keepsKey: true });
  const isDeleted = wasShown && isMissing(why) && why.code !== "room.missing";
  if (!isDeleted) {
    showPageError(main, why.message, wayToRoom(why));
    return;
  }
  const deleted = why.code === "sheet.no-sheet" ? "sheet" : "tournament";
  showPageError(main, say(`club.delete.${deleted}-gone`), room ? wayBackTo(room) : undefined);
}
