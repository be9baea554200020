// Pure functions on who sits where. A seating lists the player in each seat, by their index on the
// sheet. An entry's fields name seats, and its `seating` says who was in them.

/** @import { Draft, Entry, Field, Sheet, Turns } from "./types.js" */

/** The kind of entry that changes seats. */
export const SEATING = "seating";

/** @param {Pick<Sheet, "seats">} sheet @param {Entry} entry @returns {number[]} */
export function seatingOf({ seats }, entry) {
  return entry.seating ?? [...Array(seats).keys()];
}

/** @param {Pick<Sheet, "players">} sheet @param {number[]} chosen */
export function namesOf({ players }, chosen) {
  return chosen.map((player) => players[player]);
}

/** Return who is not in a seat. @param {Pick<Sheet, "players">} sheet @param {number[]} seating */
export function sittingOut({ players }, seating) {
  return [...players.keys()].filter((player) => !seating.includes(player));
}

/** @param {Pick<Sheet, "players" | "seats">} sheet */
export function hasSparePlayers({ players, seats }) {
  return players.length > seats;
}

/**
 * Return whether somebody waits for a seat, and nobody has yet said how turns are taken.
 * @param {Pick<Sheet, "lines" | "waiting" | "rotation">} sheet
 */
export function isRotationUnchosen({ lines, waiting, rotation }) {
  if (waiting.length === 0 || rotation !== "by-hand") return false;
  const changes = lines.filter(({ entry, is_struck }) => entry.kind === SEATING && !is_struck);
  const withQueue = changes.filter(({ entry }) => entry.waiting.length > 0);
  // If seats had changed before anybody waited, the service wrote the first of these by itself.
  const unasked = changes[0] === withQueue[0] ? 0 : 1;
  return withQueue.length <= unasked;
}

/** Return who has had a seat or a score in any line. @param {Partial<Sheet>} sheet */
export function playersInLines({ lines = [], seats = 0 }) {
  const entries = lines.flatMap(({ entry, earlier }) => [entry, ...earlier]);
  const players = entries.flatMap((entry) => {
    const { scores = [] } = entry;
    const scored = [...scores.keys()].filter((player) => scores[player] !== 0);
    return [...seatingOf({ seats }, entry), ...scored];
  });
  return new Set(players);
}

/**
 * Return who sits where, and who waits, at the place where a draft goes.
 * @param {Sheet} sheet @param {Pick<Draft, "line" | "before">} place @returns {Turns}
 */
export function turnsAt(sheet, { line, before }) {
  const found = sheet.lines.find(({ id }) => id === (line ?? before));
  const { seating, waiting, rotation } = found?.is_struck === false ? found : sheet;
  const turns = { seating, waiting, rotation };
  const isBeforeChange = !line && found?.is_struck === false && found.entry.kind === SEATING;
  return isBeforeChange ? seatedAs(turns, found.seating_before) : turns;
}

/**
 * Seat a player, who changes places with whoever was there.
 * @param {number[]} seating @param {number} seat @param {number} player
 */
export function withPlayerAt(seating, seat, player) {
  return seating.map((each, place) => {
    if (place === seat) return player;
    return each === player ? seating[seat] : each;
  });
}

/**
 * Return the turns with another seating. Whoever gets up joins the end of the queue.
 * @param {Turns} turns @param {number[]} seating @returns {Turns}
 */
export function seatedAs(turns, seating) {
  const waiting = [...turns.waiting, ...turns.seating].filter((each) => !seating.includes(each));
  return { seating, waiting, rotation: turns.rotation };
}

/**
 * Put a player at a place in the queue, or take them out of it.
 * @param {number[]} waiting @param {number} player @param {number | null} place
 */
export function queuedAt(waiting, player, place) {
  const others = waiting.filter((each) => each !== player);
  return place === null ? others : [...others.slice(0, place), player, ...others.slice(place)];
}

/**
 * Give an entry another seating, in place. Each answer stays with its player, and one about a
 * player who is no longer seated is asked again.
 * @param {Field[]} fields @param {Entry} entry @param {number[]} before @param {number[]} seating
 */
export function reseatAnswers(fields, entry, before, seating) {
  for (const { name, type } of fields) {
    const answer = entry[name];
    if (answer === undefined || answer === null) continue;
    if (type === "counts") {
      entry[name] = seating.map((player) => answer[before.indexOf(player)] ?? null);
    } else if (type === "seat") {
      entry[name] = seating.includes(before[answer]) ? seating.indexOf(before[answer]) : undefined;
    }
  }
  entry.seating = seating;
}
