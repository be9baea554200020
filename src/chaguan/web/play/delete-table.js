// Deletes a table after a question, from its own page or from the home page.

import { callApi } from "../api/http.js";
import { deleteSeat, loadSeat } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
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
  if (!(await askFirst(say("table-menu.delete"), lines, say("table-menu.for-good")))) return false;
  await callApi(`/tables/${id}/delete`, { token: loadSeat(id)?.token, body: {} });
  deleteSeat(id);
  return true;
}

/** @param {string} title @param {string[]} lines @param {string} action @returns {Promise<boolean>} */
export async function askFirst(title, lines, action) {
  const keep = buttonFor({ text: say("table-menu.keep"), onTap: () => dialog.close() });
  keep.autofocus = true;
  const confirm = buttonFor({ text: action, kind: "primary", onTap: () => dialog.close("yes") });
  const content = lines.map((line) => html("p", {}, line));
  const dialog = openDialog("question", title, content, [keep, confirm]);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "yes";
}
