// What this browser remembers: its seats, and its player's settings.

/** @import { Standing, Table } from "./api/types.js" */
/** @import { Seated } from "./ui/player-names.js" */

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

/** @typedef {{key: string, invite: string, name: string}} JoinRequest A request for a seat. */

const SEAT = "chaguan.seat.";
const JOINING = "chaguan.joining.";
const TRIAL = "chaguan.trial";
/** Enough for a seat. */
const TRIAL_LETTERS = 1000;
const SETTING = "chaguan.setting.";

const ON_BY_DEFAULT = ["labels", "sound", "phrases"];

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function hasStorage() {
  try {
    localStorage.setItem(TRIAL, " ".repeat(TRIAL_LETTERS));
    localStorage.removeItem(TRIAL);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} tableId @returns {JoinRequest | null} One whose answer has not come. */
export function loadJoinRequest(tableId) {
  return read(JOINING + tableId);
}

/** @param {string} tableId @param {JoinRequest | null} joining */
export function saveJoinRequest(tableId, joining) {
  if (joining) localStorage.setItem(JOINING + tableId, JSON.stringify(joining));
  else localStorage.removeItem(JOINING + tableId);
}

/** @param {Seat} seat Throws if the browser has storage switched off. */
export function saveSeat(seat) {
  localStorage.setItem(SEAT + seat.id, JSON.stringify(seat));
}

/** @param {string} tableId @returns {Seat | null} */
export function loadSeat(tableId) {
  return read(SEAT + tableId);
}

/** @param {string} tableId */
export function deleteSeat(tableId) {
  localStorage.removeItem(SEAT + tableId);
}

/** @param {string} tableId The token is kept, in case the table comes back with its database. */
export function unlistSeat(tableId) {
  const seat = loadSeat(tableId);
  if (seat && !seat.over) saveSeat({ ...seat, over: true });
}

/** @param {Table} table Keep what the home page says of a match. */
export function saveSummary(table) {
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
export function saveFinalSummary(table) {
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
export function saveLastPosition({ id, seed_hash, view }) {
  if (view) note(id, { left: { deal: seed_hash, events: view.history.length } });
}

/** @param {string} tableId @param {boolean} isStruckOff */
export function hidePastMatch(tableId, isStruckOff) {
  note(tableId, { isStruckOff });
}

/** @param {string} tableId @param {Partial<Seat>} summary */
function note(tableId, summary) {
  const seat = loadSeat(tableId);
  try {
    if (seat) saveSeat({ ...seat, ...summary });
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
export function loadSetting(name, fallback) {
  return read(SETTING + name) ?? fallback;
}

/** @param {string} name @param {unknown} value */
export function saveSetting(name, value) {
  try {
    localStorage.setItem(SETTING + name, JSON.stringify(value));
  } catch {
    // With no storage, a setting lasts as long as the page.
  }
}

/** @type {Map<string, boolean>} With no storage, these last as long as the page. */
const changedPreferences = new Map();

/** Return whether a switch in the settings is on. @param {string} name @returns {boolean} */
export function preference(name) {
  return changedPreferences.get(name) ?? loadSetting(name, ON_BY_DEFAULT.includes(name));
}

/** @param {string} name @param {boolean} isOn */
export function setPreference(name, isOn) {
  changedPreferences.set(name, isOn);
  saveSetting(name, isOn);
}
