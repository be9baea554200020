// Deletes a table after a question, from its own page or from the home page.

import { deleteItem } from "../api/items.js";
import { deleteSeat, loadSeat } from "../storage.js";
import { askToConfirm } from "../ui/confirm.js";
import { isAmongFriends } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Seat } from "../storage.js" */

/**
 * Ask, and delete the table. Return whether it was deleted, or throw a Refusal.
 * @param {Pick<Seat, "id" | "game" | "players"> & {room?: object | null}} table
 */
export async function deleteTable({ id, game, players, room }) {
  const lines = [say("table-menu.delete-about", { game: say(`${game}.name`) })];
  if (room) lines.push(say("table-menu.delete-in-room"));
  else if (!players || isAmongFriends(players)) lines.push(say("table-menu.delete-for-all"));
  const action = say("page.delete-for-good");
  if (!(await askToConfirm(say("table-menu.delete"), lines, action))) return false;
  await deleteItem("table", id, loadSeat(id)?.token);
  deleteSeat(id);
  return true;
}
