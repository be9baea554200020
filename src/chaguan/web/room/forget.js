// What this device stores of a room beside its membership, and how all of it is forgotten.

import { forgetMembership } from "../api/memberships.js";
import { forgetVisitsIn } from "../club/visited.js";
import { forgetDraftsIn } from "../sheet/stored-drafts.js";
import { allSeats, deleteSeat, saveSetting } from "../storage.js";

/** Name the setting that holds a request to join that had no answer. @param {string} roomId */
export function joinRequestSetting(roomId) {
  return `joining-room.${roomId}`;
}

/** Name the setting that holds the players of the last sheet. @param {string} roomId */
export function lastPlayersSetting(roomId) {
  return `players-in-${roomId}`;
}

/** @param {string} roomId */
export function forgetRoom(roomId) {
  forgetMembership(roomId);
  forgetVisitsIn(roomId);
  forgetDraftsIn(roomId);
  for (const setting of [joinRequestSetting, lastPlayersSetting])
    saveSetting(setting(roomId), null);
  for (const { id, room } of allSeats()) {
    if (room?.id === roomId) deleteSeat(id);
  }
}
