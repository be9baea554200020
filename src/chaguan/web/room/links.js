// The addresses of a room's pages, and the links that lead to a room from its tables and sheets.

import { carriedSecret } from "../api/memberships.js";
import { refusingRoom } from "../api/room-tokens.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** Return a page's address. @param {string} roomId @param {string} [page] Such as `/season`. */
export function roomPath(roomId, page = "") {
  return pathFromRoom(roomId, `/room/${roomId}${page}`);
}

/**
 * Return the address of anything in a room, such as `/t/ID`, so that it opens with no storage too.
 * @param {string} roomId @param {string} path
 */
export function pathFromRoom(roomId, path) {
  return path + carriedSecret(roomId);
}

/** Return a link that bears a room's name. @param {{id: string, name: string}} room */
export function roomLink({ id, name }) {
  return html("a", { href: roomPath(id), dir: "auto" }, name);
}

/**
 * Return the link to show beside an error, if it says that something is for a room's members.
 * The room's page tells a stranger how to get in.
 * @param {unknown} error @returns {{href: string, text: string} | undefined}
 */
export function wayToRoom(error) {
  const roomId = refusingRoom(error);
  return roomId ? { href: roomPath(roomId), text: say("room-page.how-to-enter") } : undefined;
}
