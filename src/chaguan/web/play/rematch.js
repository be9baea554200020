// Offering a rematch, and taking one's own seat at it, whichever way one comes.

import { call, Refusal } from "./api.js";
import { joiningAt, keepSeat, seatAt } from "./memory.js";
import { isAnotherPerson } from "./namesake.js";
import { needStorage } from "./opening.js";

/** @import { Seat } from "./memory.js" */
/** @import { Table } from "./types.js" */

const CHECK_EVERY_MS = 5000;

/**
 * Wait for a rematch to begin. Its seats fill at another table, of which this page is told nothing.
 * @param {string} id @returns {Promise<Table>}
 */
export async function whenBegun(id) {
  for (;;) {
    try {
      const table = document.hidden ? undefined : await call(`/tables/${id}`);
      if (table && table.status !== "waiting") return table;
    } catch (error) {
      // The table's own socket tells the player of a server that does not answer.
      if (!(error instanceof Refusal)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
  }
}

/** @param {Table} table A match that is over. Offer a rematch, or accept the one on offer. */
export async function goToRematch({ id, seat, players, rematch }) {
  const before = seatAt(id);
  if (!before || seat === null) return;
  if (!rematch) {
    location.assign(`/t/${(await takeSeatAfter(before)).id}`);
    return;
  }
  // The server cannot tell that a seat which the link gave this browser is the same player's.
  if (!seatAt(rematch) && !joiningAt(rematch)) {
    const next = await call(`/tables/${rematch}`);
    if (!isSeatedAgain(next, before) && !(await isAnotherPerson(next, players[seat].name))) return;
    await takeSeatAfter(before);
  }
  location.assign(`/t/${rematch}`);
}

/**
 * The server gives the same seat however often, and from whichever device, this is asked.
 * @param {Seat} before The seat at the match that is over. @param {string} [name] A new one.
 * @returns {Promise<Seat>}
 */
export async function takeSeatAfter(before, name) {
  needStorage();
  const request = { token: before.token, body: { name } };
  const { id, token, invite } = await call(`/tables/${before.id}/rematch`, request);
  const seat = { id, token, invite, game: before.game, opened: Date.now(), isRematch: true };
  keepSeat(seat);
  return seat;
}

/** @param {Table} table A rematch. @param {Seat} before Whether its player has sat down there. */
export function isSeatedAgain({ players }, before) {
  return players.some(({ seat_before }) => seat_before !== null && seat_before === before.seat);
}

/** @param {Table} table A rematch. @param {Seat} before Whether its player has a seat, or can. */
export function hasRoomFor(table, before) {
  return table.status === "waiting" || isSeatedAgain(table, before);
}

/** @param {Table} table @returns {Seat | null} This browser's, at the match that the table follows. */
export function seatBefore({ rematch_of }) {
  return rematch_of ? seatAt(rematch_of) : null;
}
