// Takes a room off this device.

import { forgetMembership } from "../api/memberships.js";

/** @param {string} roomId */
export function forgetRoom(roomId) {
  forgetMembership(roomId);
}
