// Opens a table, a rematch or a second try at a deal, stores the seat, and goes there.

import { callApi, Refusal, randomKey } from "../api/http.js";
import { isOutOfReach } from "../api/items.js";
import { tokenFor } from "../api/memberships.js";
import { goTo } from "../host.js";
import { pathFromRoom } from "../room/links.js";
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
 * @property {string} [otherName] Of a second person at this device, who takes the other seat.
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

/** Run `leave`, unless a first tap already has. @param {() => Promise<void>} leave */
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

/** Throw unless a token can be stored, since its seat would be lost to everybody. */
export function requireStorage() {
  if (!hasStorage()) throw new Refusal({ code: "page.no-storage" });
}

/** @param {NewTable} wanted */
export async function openTable({ otherName, ...body }) {
  requireStorage();
  const { id, token, invite } = await callApi("/tables", { body, key: randomKey() });
  const seat = { id, token, invite, game: body.game, opened: Date.now() };
  if (otherName === undefined) saveSeat(seat);
  else {
    const joining = { body: { invite, name: otherName }, key: randomKey() };
    saveSeat({ ...seat, otherToken: (await callApi(`/tables/${id}/join`, joining)).token });
  }
  goTo(`/t/${id}`);
}

/**
 * Go to a table for a second try at the deal `retried`. `open` asks the server for it.
 * @param {(key: string) => Promise<{id: string, token: string}>} open @param {string} game
 * @param {number} retried
 */
export async function openRetry(open, game, retried) {
  requireStorage();
  const { id, token } = await open(randomKey());
  saveSeat({ id, token, game, retried, opened: Date.now() });
  goTo(`/t/${id}`);
}

/**
 * Wait for a rematch to begin. Its seats fill at another table, of which this page is told nothing.
 * @param {string} id @returns {Promise<Table | null>} Null if it never will, for this device.
 */
export async function waitUntilBegun(id) {
  for (;;) {
    try {
      const table = document.hidden ? undefined : await fetchRematch(id);
      if (table !== undefined && table?.status !== "waiting") return table;
    } catch (error) {
      // The table's own socket tells the player of a server that does not answer.
      if (!(error instanceof Refusal)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
  }
}

/**
 * Fetch a rematch as a spectator, or null if it has been put away or is out of reach.
 * @param {string} id @returns {Promise<Table | null>}
 */
async function fetchRematch(id) {
  try {
    const table = await callApi(`/tables/${id}?watch=true`);
    return table.room?.is_put_away ? null : table;
  } catch (error) {
    if (isOutOfReach(error)) return null;
    throw error;
  }
}

/** Offer a rematch of a finished match, or accept the one on offer. @param {Table} table */
export async function goToRematch({ id, seat, players, rematch, room }) {
  const before = loadSeat(id);
  if (room) {
    const token = tokenFor(room.id) ?? before?.token;
    const next = await callApi(`/tables/${id}/rematch`, { token, body: {} });
    goTo(pathFromRoom(room.id, `/t/${next.id}`));
    return;
  }
  if (!before || seat === null) return;
  const next = rematch && (await fetchRematch(rematch));
  if (!rematch || !next) {
    goTo(`/t/${(await takeSeatAfter(before)).id}`);
    return;
  }
  // The server cannot tell that a seat which the link gave this browser is the same player's.
  if (!loadSeat(rematch) && !loadJoinRequest(rematch)) {
    if (!isSeatedAgain(next, before) && !(await confirmSameName(next, players[seat].name))) return;
    await takeSeatAfter(before);
  }
  goTo(`/t/${rematch}`);
}

/**
 * Take one's seat at the rematch, under a new name if one is given. The server gives the same seat
 * however often, and from whichever device, this is asked.
 * @param {Seat} before @param {string} [name] @returns {Promise<Seat>}
 */
export async function takeSeatAfter(before, name) {
  requireStorage();
  const path = `/tables/${before.id}/rematch`;
  const { id, token, invite } = await callApi(path, { token: before.token, body: { name } });
  const seat = { id, token, invite, game: before.game, opened: Date.now(), isRematch: true };
  if (before.otherToken) {
    const other = await callApi(path, { token: before.otherToken, body: {} });
    Object.assign(seat, { otherToken: other.token });
  }
  saveSeat(seat);
  return seat;
}

/** Return whether a player has sat down at a rematch. @param {Table} table @param {Seat} before */
export function isSeatedAgain({ players }, before) {
  return players.some(({ seat_before }) => seat_before !== null && seat_before === before.seat);
}

/** Return whether a player has or can get a seat. @param {Table} table @param {Seat} before */
export function hasSeatFor(table, before) {
  const isSeated = table.room ? table.room.own_seat !== null : isSeatedAgain(table, before);
  return table.status === "waiting" || isSeated;
}

/** Return our seat at the match before a rematch. @param {Table} table @returns {Seat | null} */
export function seatBefore({ rematch_of }) {
  return rematch_of ? loadSeat(rematch_of) : null;
}

/**
 * Return whether to go on and take a seat. If the name is at the table already, ask first: with no
 * accounts, it is the only sign that the player has sat down in another browser.
 * @param {Table} table @param {string | null} name @returns {Promise<boolean>}
 */
export async function confirmSameName({ status, players }, name) {
  const sameName = players.find((player) => name && player.name && isSameName(name, player.name));
  if (status !== "waiting" || !sameName) return true;
  const buttons = [
    buttonFor({ text: say("same-name.other"), onTap: () => dialog.close("other") }),
    buttonFor({ text: say("same-name.me"), kind: "primary", onTap: () => dialog.close() }),
  ];
  const about = html("p", {}, say("same-name.about"));
  const dialog = openDialog("same-name", say("same-name.title", sameName), [about], buttons);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "other";
}
