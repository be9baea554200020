// The calls to a room that other pages than its own make too. Each sends the stored token.

import { fetchJson } from "./http.js";
import { tokenFor } from "./memberships.js";

/** @import { Room } from "../room/types.js" */
/** @import { Request } from "./http.js" */

/** Call a route such as `/sheets`. @param {string} roomId @param {string} route @param {Request} [request] */
export function callRoom(roomId, route, request) {
  return fetchJson(`/club/rooms/${roomId}${route}`, { ...request, token: tokenFor(roomId) });
}

/** @param {string} roomId @returns {Promise<Room>} */
export function fetchRoom(roomId) {
  return callRoom(roomId, "");
}

/** Take a free seat, or take back one's own from another device. @param {string} roomId @param {string} tableId */
export function sitDown(roomId, tableId) {
  return callRoom(roomId, `/tables/${tableId}/sit`, { body: {} });
}

/** @param {string} roomId @param {string} itemId */
export function putAway(roomId, itemId) {
  return callRoom(roomId, `/items/${itemId}/put-away`, { body: {} });
}
