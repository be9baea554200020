// A member's seat at a room's table: sitting down, listing it on the home page, and the way back.

import { fetchJson } from "../api/http.js";
import { roomPath } from "../room/links.js";
import { hasStorage, loadSeat, saveSeat } from "../storage.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Table, TableRoom } from "../api/types.js" */

/**
 * Take a free seat, or take back one's own from another device. The socket then shows it.
 * @param {string} tableId @param {TableRoom} room
 */
export function sitDown(tableId, room) {
  return fetchJson(`/club/rooms/${room.id}/tables/${tableId}/sit`, { body: {} });
}

/** Store a seat for the home page's lists. It needs no token of its own. @param {Table} table */
export function listSeat({ id, game }) {
  if (!loadSeat(id) && hasStorage()) saveSeat({ id, token: "", game, opened: Date.now() });
}

/** Return a button's link to a room. @param {{id: string}} room @param {"primary"} [kind] */
export function backToRoom({ id }, kind) {
  const attributes = { class: `button ${kind ?? ""}`, href: roomPath(id) };
  return html("a", attributes, say("room-table.back"));
}
