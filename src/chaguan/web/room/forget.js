// Takes a room off this device, with the tables and sheets that it lists from there.

import { forgetMembership } from "../api/memberships.js";
import { forgetVisitsIn } from "../club/visited.js";
import { allSeats, deleteSeat } from "../storage.js";

/** @param {string} roomId */
export function forgetRoom(roomId) {
  forgetMembership(roomId);
  forgetVisitsIn(roomId);
  for (const { id, room } of allSeats()) {
    if (room?.id === roomId) deleteSeat(id);
  }
}
