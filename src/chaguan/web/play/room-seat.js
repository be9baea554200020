// Keeps a member's seat at a room's table on the home page's lists.

import { replaceAddress } from "../host.js";
import { pathFromRoom } from "../room/links.js";
import { deleteSeat, hasStorage, loadSeat, saveSeat } from "../storage.js";
import { clearNotice, showNotice } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Table, TableRoom } from "../api/types.js" */

/**
 * Keep the stored seat in step with a room's table, where one socket serves a member whether they
 * sit or watch. It is stored only for the home page's lists, and needs no token of its own.
 * @param {Table} table @param {TableRoom} room @param {Table | undefined} last
 */
export function followRoomSeat({ id, game, seat }, room, last) {
  if (!last) replaceAddress(pathFromRoom(room.id, `/t/${id}`));
  if (seat !== null) {
    if (!loadSeat(id) && hasStorage()) saveSeat({ id, token: "", game, opened: Date.now() });
    if (last?.seat === null) clearNotice();
  } else if (room.own_seat === null) {
    if (loadSeat(id)) deleteSeat(id);
    if (typeof last?.seat === "number") showNotice(say("waiting.vacated"), "info");
  }
}
