// What tables, records, sheets and tournaments have in common, in a room or not.

import { fetchJson, isRefusal } from "./http.js";
import { NOT_ADMITTED } from "./room-tokens.js";

/** @typedef {keyof typeof ROUTES} ItemKind */

const ROUTES = {
  table: "/api/tables",
  record: "/club/records",
  sheet: "/club/sheets",
  tournament: "/club/tournaments",
};

/**
 * Delete one for good. If it has gone already, that counts as done.
 * @param {ItemKind} kind @param {string} id @param {string | null | undefined} token
 */
export function deleteItem(kind, id, token) {
  return fetchJson(`${ROUTES[kind]}/${id}/delete`, { body: {}, token });
}

/** Return whether a table or record has gone, or its room is closed to us. @param {unknown} error */
export function isOutOfReach(error) {
  return isRefusal(error, "server.no-table", "room.missing", ...NOT_ADMITTED);
}

/** Return whether a match of this kind has moves to review, and not a sheet. @param {ItemKind} kind */
export function hasRecord(kind) {
  return kind === "table" || kind === "record";
}
