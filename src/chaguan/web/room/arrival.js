// Gets a visitor into a room.

import { fetchJson } from "../api/http.js";
import { linkInAddress, saveMembership, tokenFor } from "../api/memberships.js";
import { summaryOf } from "./live-room.js";

/** @import { Room } from "./types.js" */

/** Open a room by the link in the address, or by the stored token. @param {string} roomId */
export async function arrive(roomId) {
  const token = linkInAddress()?.secret || tokenFor(roomId) || "";
  /** @type {Room} */
  const room = await fetchJson(`/club/rooms/${roomId}`, { token, isTokenFixed: true });
  saveMembership({ ...summaryOf(room), token });
  return room;
}
