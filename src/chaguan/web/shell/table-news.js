// What has become of the tables that this browser shared with friends, for the home page.
// It asks as a spectator, so that looking at the home page does not count as coming back.

import { call, Refusal } from "./api.js";
import { allSeats, noteEnding, seatAt } from "./memory.js";
import { hasRoomFor } from "./rematch.js";

/** @import { Seat } from "./memory.js" */
/** @import { Table } from "./types.js" */

const HOUR_MS = 3_600_000;
/** Tables are asked after for a week when the page is shown, and for three hours while it stays. */
const RECENT_MS = 7 * 24 * HOUR_MS;
const FRESH_MS = 3 * HOUR_MS;
const EVERY_MS = 15_000;
const MOST_TABLES = 6;

/** @type {Map<string, Table>} As a spectator last saw them. */
const latest = new Map();

/** @param {string} id */
export function latestOf(id) {
  return latest.get(id);
}

/** @returns {{before: Seat, table: Table}[]} Those that have room, and no seat in this browser. */
export function rematchesOnOffer() {
  return allSeats().flatMap((before) => {
    const table = latest.get(latest.get(before.id)?.rematch ?? "");
    if (!table || table.status === "over" || seatAt(table.id) || before.hasDeclined) return [];
    return hasRoomFor(table, before) ? [{ before, table }] : [];
  });
}

/**
 * @param {() => unknown} shown What the page makes of the tables, as plain data.
 * @param {() => void} onChange Called when news has changed that.
 */
export function followTables(shown, onChange) {
  /** @param {number} age In milliseconds. */
  const ask = async (age) => {
    if (document.hidden) return;
    const before = JSON.stringify(shown());
    await Promise.all(seatsWithFriends(age).map(askAfter));
    if (JSON.stringify(shown()) !== before) onChange();
  };
  addEventListener("pageshow", ({ persisted }) => persisted && ask(RECENT_MS));
  document.addEventListener("visibilitychange", () => ask(RECENT_MS));
  setInterval(() => ask(FRESH_MS), EVERY_MS);
  ask(RECENT_MS);
}

/** @param {number} age */
function seatsWithFriends(age) {
  const recent = allSeats().filter(({ opened }) => opened > Date.now() - age);
  // A seat that was stored with no players may be at a table of friends.
  const shared = recent.filter(({ players }) => {
    return !players || players.filter(({ kind }) => kind === "human").length > 1;
  });
  return shared.slice(0, MOST_TABLES);
}

/** @param {Seat} seat */
async function askAfter({ id }) {
  try {
    const known = latest.get(id);
    const table = known?.rematch ? known : await fetchTable(id);
    if (table.status === "over") noteEnding(table);
    if (table.rematch && !seatAt(table.rematch)) await fetchTable(table.rematch);
  } catch (error) {
    // With no answer, the card says what this browser last saw.
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {string} id @returns {Promise<Table>} */
async function fetchTable(id) {
  const table = await call(`/tables/${id}`);
  latest.set(id, table);
  return table;
}
