// Opening a table or a second try at a deal, and going there.

import { callApi, Refusal, randomKey } from "../api/http.js";
import { hasStorage, loadJoinRequest, loadSeat, saveSeat } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { isSameName } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */
/** @import { Seat } from "../storage.js" */

/**
 * @typedef {object} NewTable
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} [seats]
 * @property {string} [name]
 * @property {string} [pace]
 * @property {number | null} [turn_seconds]
 * @property {number | null} [claim_seconds]
 */

const CHECK_EVERY_MS = 5000;

let isLeaving = false;

// The back button can bring a page back just as it was left.
addEventListener("pageshow", () => {
  isLeaving = false;
});

/** @param {() => Promise<void>} leave A second tap must not open a second table. */
export async function navigateOnce(leave) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    await leave();
  } catch (error) {
    isLeaving = false;
    showError(error);
  }
}

/** A seat whose token cannot be kept would be lost to everybody, so this is asked first. */
export function requireStorage() {
  if (!hasStorage()) throw new Refusal({ code: "page.no-storage" });
}

/** @param {NewTable} body */
export async function openTable(body) {
  requireStorage();
  const { id, token, invite } = await callApi("/tables", { body, key: randomKey() });
  saveSeat({ id, token, invite, game: body.game, opened: Date.now() });
  location.assign(`/t/${id}`);
}

/**
 * @param {(key: string) => Promise<{id: string, token: string}>} open It asks for the table.
 * @param {string} game @param {number} retried The deal that is tried again.
 */
export async function openRetry(open, game, retried) {
  requireStorage();
  const { id, token } = await open(randomKey());
  saveSeat({ id, token, game, retried, opened: Date.now() });
  location.assign(`/t/${id}`);
}

/**
 * Wait for a rematch to begin. Its seats fill at another table, of which this page is told nothing.
 * @param {string} id @returns {Promise<Table>}
 */
export async function whenBegun(id) {
  for (;;) {
    try {
      const table = document.hidden ? undefined : await callApi(`/tables/${id}`);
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
  const before = loadSeat(id);
  if (!before || seat === null) return;
  if (!rematch) {
    location.assign(`/t/${(await takeSeatAfter(before)).id}`);
    return;
  }
  // The server cannot tell that a seat which the link gave this browser is the same player's.
  if (!loadSeat(rematch) && !loadJoinRequest(rematch)) {
    const next = await callApi(`/tables/${rematch}`);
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
  requireStorage();
  const request = { token: before.token, body: { name } };
  const { id, token, invite } = await callApi(`/tables/${before.id}/rematch`, request);
  const seat = { id, token, invite, game: before.game, opened: Date.now(), isRematch: true };
  saveSeat(seat);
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
  return rematch_of ? loadSeat(rematch_of) : null;
}

/**
 * Whether to go on and take a seat. It asks only if one is free, and the name is at the table.
 * @param {Table} table @param {string | null} name
 * @returns {Promise<boolean>}
 */
export async function isAnotherPerson({ status, players }, name) {
  const namesake = players.find((player) => name && player.name && isSameName(name, player.name));
  if (status !== "waiting" || !namesake) return true;
  const buttons = [
    buttonFor({ text: say("namesake.other"), onTap: () => dialog.close("other") }),
    buttonFor({ text: say("namesake.me"), kind: "primary", onTap: () => dialog.close() }),
  ];
  const about = html("p", {}, say("namesake.about"));
  const dialog = openDialog("same-name", say("namesake.title", namesake), [about], buttons);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "other";
}
