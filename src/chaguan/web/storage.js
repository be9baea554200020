// What this browser remembers: its seats, and its player's settings.

/** @import { Seated } from "./players.js" */
/** @import { Standing, Table } from "./types.js" */

/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {string} token
 * @property {string} game
 * @property {number} opened When the player last sat there.
 * @property {string | null} [invite] Only the host has it.
 * @property {number | null} [seat]
 * @property {Seated["players"]} [players]
 * @property {boolean} [isRematch]
 * @property {number} [retried] The deal that this table was opened to try again.
 * @property {boolean} [isStruckOff] From the list of past matches.
 * @property {boolean} [hasDeclined] Its rematch was removed from the home page.
 * @property {boolean} [over]
 * @property {{options: Record<string, any>, match: Standing, totals?: number[]}} [lastSeen]
 * @property {{deal: string | null, events: number}} [left] Where play stood when its page was hidden.
 */

/** @typedef {{key: string, invite: string, name: string}} Joining A request for a seat. */

const SEAT = "chaguan.seat.";
const JOINING = "chaguan.joining.";
const TRIAL = "chaguan.trial";
/** Enough for a seat. */
const TRIAL_LETTERS = 1000;
const SETTING = "chaguan.setting.";

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function canRemember() {
  try {
    localStorage.setItem(TRIAL, " ".repeat(TRIAL_LETTERS));
    localStorage.removeItem(TRIAL);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} tableId @returns {Joining | null} One whose answer has not come. */
export function joiningAt(tableId) {
  return read(JOINING + tableId);
}

/** @param {string} tableId @param {Joining | null} joining */
export function keepJoining(tableId, joining) {
  if (joining) localStorage.setItem(JOINING + tableId, JSON.stringify(joining));
  else localStorage.removeItem(JOINING + tableId);
}

/** @param {Seat} seat Throws if the browser has storage switched off. */
export function keepSeat(seat) {
  localStorage.setItem(SEAT + seat.id, JSON.stringify(seat));
}

/** @param {string} tableId @returns {Seat | null} */
export function seatAt(tableId) {
  return read(SEAT + tableId);
}

/** @param {string} tableId */
export function forgetSeat(tableId) {
  localStorage.removeItem(SEAT + tableId);
}

/** @param {string} tableId The token is kept, in case the table comes back with its database. */
export function unlistSeat(tableId) {
  const seat = seatAt(tableId);
  if (seat && !seat.over) keepSeat({ ...seat, over: true });
}

/** @param {Table} table Keep what the home page says of a match. */
export function noteStanding(table) {
  note(table.id, { ...summaryOf(table), seat: table.seat, opened: Date.now() });
}

/** @param {Table} table @returns {Partial<Seat>} The part that is the same for a spectator. */
export function summaryOf({ status, options, players, view, retried }) {
  return {
    retried: retried ?? undefined,
    players: players.map(({ kind, name, free }) => ({ kind, name, free })),
    lastSeen: view ? { options, match: view.match, totals: view.totals } : undefined,
    over: status === "over",
  };
}

/** @param {Table} table A match that ended while its player was elsewhere. */
export function noteEnding(table) {
  note(table.id, summaryOf(table));
}

/** @param {string} tableId @param {() => void} onChange Called when another tab changes the seat. */
export function watchSeat(tableId, onChange) {
  addEventListener("storage", ({ key }) => key === SEAT + tableId && onChange());
}

/** @param {string} tableId @param {boolean} hasDeclined Whether its rematch is off the home page. */
export function declineRematch(tableId, hasDeclined) {
  note(tableId, { hasDeclined });
}

/** @param {Table} table */
export function noteLeaving({ id, seed_hash, view }) {
  if (view) note(id, { left: { deal: seed_hash, events: view.history.length } });
}

/** @param {string} tableId @param {boolean} isStruckOff */
export function strikeOff(tableId, isStruckOff) {
  note(tableId, { isStruckOff });
}

/** @param {string} tableId @param {Partial<Seat>} summary */
function note(tableId, summary) {
  const seat = seatAt(tableId);
  try {
    if (seat) keepSeat({ ...seat, ...summary });
  } catch {
    // The seat is stored already, and only its summary is stale.
  }
}

export function unfinishedSeats() {
  return allSeats().filter((seat) => !seat.over);
}

/** Those at which a deal has been played to its end. A table for a new try inherits some. */
export function pastSeats() {
  return allSeats().filter(({ lastSeen, retried = 1, isStruckOff }) => {
    return !isStruckOff && (lastSeen?.match.past_scores?.length ?? 0) >= retried;
  });
}

/** @returns {Seat[]} The newest first. */
export function allSeats() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
    const seats = keys.map(read).filter(Boolean);
    return seats.sort((one, other) => other.opened - one.opened);
  } catch {
    return [];
  }
}

/** @template Value @param {string} name @param {Value} fallback @returns {Value} */
export function setting(name, fallback) {
  return read(SETTING + name) ?? fallback;
}

/** @param {string} name @param {unknown} value */
export function keepSetting(name, value) {
  try {
    localStorage.setItem(SETTING + name, JSON.stringify(value));
  } catch {
    // With no storage, a setting lasts as long as the page.
  }
}
