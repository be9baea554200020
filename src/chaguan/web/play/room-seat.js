// A member's seat at a room's table: sitting down, listing it on the home page, and the way back.

import { fetchJson } from "../api/http.js";
import { replaceAddress } from "../host.js";
import { pathFromRoom, roomPath } from "../room/links.js";
import { deleteSeat, hasStorage, loadSeat, saveSeat } from "../storage.js";
import { html } from "../ui/dom.js";
import { clearNotice, showNotice } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Table, TableRoom } from "../api/types.js" */

/**
 * Take a free seat, or take back one's own from another device. The socket then shows it.
 * @param {string} tableId @param {TableRoom} room
 */
export function sitDown(tableId, room) {
  return fetchJson(`/club/rooms/${room.id}/tables/${tableId}/sit`, { body: {} });
}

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

/** Return a button's link to a room. @param {{id: string}} room @param {"primary"} [kind] */
export function backToRoom({ id }, kind) {
  const attributes = { class: `button ${kind ?? ""}`, href: roomPath(id) };
  return html("a", attributes, say("room-table.back"));
}
