// The unsent entries that this browser stores, one for each sheet.

import { loadSetting, saveSetting } from "../storage.js";

/** @import { Draft } from "./types.js" */

const DRAFTS = "sheet-drafts";

/** @returns {Record<string, Draft | undefined>} By the sheet's id. */
export function storedDrafts() {
  return loadSetting(DRAFTS, {});
}

/** @param {string} sheetId @param {Draft | undefined} draft */
export function storeDraft(sheetId, draft) {
  saveSetting(DRAFTS, { ...storedDrafts(), [sheetId]: draft });
}

/** @param {string} roomId */
export function forgetDraftsIn(roomId) {
  const others = Object.entries(storedDrafts()).filter(([, draft]) => draft?.roomId !== roomId);
  saveSetting(DRAFTS, Object.fromEntries(others));
}
