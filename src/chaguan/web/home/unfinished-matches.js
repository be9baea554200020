// The home page's list of unfinished matches and score sheets, and of the rematches on offer.
//
// It polls friends' tables as a spectator, so that a look at the home page does not count as
// coming back.

import { callApi, Refusal } from "../api/http.js";
import { isOutOfReach } from "../api/items.js";
import { displayName, listVisited, mayWriteOn, pathTo, setOffHomePage } from "../club/visited.js";
import { pocket } from "../host.js";
import { hasSeatFor } from "../play/open-table.js";
import * as storage from "../storage.js";
import { progress } from "../table/score.js";
import { closeButton } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { isAmongFriends, sayOtherPlayers } from "../ui/player-names.js";
import { joinWithDots, say, sayDate } from "../words.js";
import { deletions, showRemoved } from "./removed-card.js";

/** @import { Table } from "../api/types.js" */
/** @import { Visited } from "../club/visited.js" */
/** @import { Seat } from "../storage.js" */

/**
 * @typedef {object} Card
 * @property {string} href
 * @property {string} game
 * @property {string} [when]
 * @property {string} standing
 * @property {string} [others]
 * @property {"offer" | "real-table"} [kind]
 * @property {Seat} [seat]
 * @property {() => void} remove
 * @property {() => void} restore
 */

const HOUR_MS = 3_600_000;
/** Tables up to a week old are fetched when the page is shown, and up to three hours old polled. */
const RECENT_MS = 7 * 24 * HOUR_MS;
const FRESH_MS = 3 * HOUR_MS;
const EVERY_MS = 15_000;
const MOST_TABLES = 6;

export const unfinished = html("section", { class: "unfinished" });

deletions.addEventListener("deleted", listUnfinished);

export function listUnfinished() {
  const matches = cards().map(listItem);
  const content = [html("h2", {}, say("home.go-on")), html("ul", {}, ...matches)];
  unfinished.replaceChildren(...(matches.length ? content : []));
}

function cards() {
  const offers = rematchesOnOffer().map(offerCard);
  return [...offers, ...sheetsInUse().map(sheetCard), ...storage.unfinishedSeats().map(matchCard)];
}

/** Return the sheets that this browser has kept lately. Few people ever finish an old one. */
function sheetsInUse() {
  const recent = listVisited("sheet").filter(({ opened }) => opened > Date.now() - RECENT_MS);
  return recent.filter((sheet) => mayWriteOn(sheet) && !sheet.is_over && !sheet.isOffHomePage);
}

/** @param {Visited} sheet @returns {Card} */
function sheetCard(sheet) {
  const { id, game = "", opened } = sheet;
  return {
    href: pathTo("sheet", id),
    game,
    when: sayDate(opened),
    standing: say("sheet-page.name"),
    others: displayName(sheet),
    kind: "real-table",
    remove: () => setOffHomePage(id, true),
    restore: () => setOffHomePage(id, false),
  };
}

/** @param {{before: Seat, table: Table}} offer @returns {Card} */
function offerCard({ before, table }) {
  const again = table.players.findIndex(({ seat_before }) => seat_before === before.seat);
  const own = table.room?.own_seat ?? again;
  return {
    href: `/t/${table.id}`,
    game: table.game,
    standing: say(own < 0 ? "rematch.accept" : "rematch.go"),
    others: sayOtherPlayers({ seat: own, players: table.players }),
    kind: "offer",
    remove: () => storage.declineRematch(before.id, true),
    restore: () => storage.declineRematch(before.id, false),
  };
}

/** @param {Seat} stored @returns {Card} */
function matchCard(stored) {
  const table = latestTables.get(stored.id);
  const seat = table ? { ...stored, ...storage.summaryOf(table) } : stored;
  const { id, game, opened, lastSeen, retried } = seat;
  const standing = lastSeen && [
    say(retried ? "past.retried" : `${game}.rules.${lastSeen.options.rules}`),
    progress({ game, ...lastSeen }, lastSeen)[0],
  ];
  return {
    href: `/t/${id}`,
    game,
    when: sayDate(opened),
    standing: standing ? joinWithDots(standing) : say("home.not-begun"),
    others: joinWithDots([seat.room?.name, sayOtherPlayers(seat)]),
    seat,
    remove: () => storage.unlistSeat(id),
    restore: () => storage.saveSeat(stored),
  };
}

/** @param {Card} card */
function listItem({ href, game, when, standing, others, kind, seat, remove, restore }) {
  const name = say(`${game}.name`);
  const bringBack = () => {
    restore();
    listUnfinished();
  };
  // Until the lists are drawn again, a match that was removed by mistake can be brought back.
  const forget = () => {
    remove();
    showRemoved(item, { game: name, seat }, bringBack);
  };
  const parts = [html("strong", {}, name), html("small", {}, when), html("span", {}, standing)];
  if (others) parts.push(html("span", { class: "other-players" }, others));
  const close = closeButton(say("home.forget", { game: name }), forget);
  const link = html("a", { href }, ...parts);
  const item = html("li", { class: kind }, link, close);
  return item;
}

/** @type {Map<string, Table>} As a spectator last saw them. */
const latestTables = new Map();

/** Return the rematches that have a seat for this browser's player, who has not taken it. */
function rematchesOnOffer() {
  return storage.allSeats().flatMap((before) => {
    const table = latestTables.get(latestTables.get(before.id)?.rematch ?? "");
    if (!table || table.status === "over" || storage.loadSeat(table.id) || before.hasDeclined)
      return [];
    return hasSeatFor(table, before) ? [{ before, table }] : [];
  });
}

/** Poll friends' tables, and report changes to the lists. @param {() => void} onChange */
export function watchTables(onChange) {
  if (pocket) return;
  const shown = () => JSON.stringify([cards(), storage.pastSeats()]);
  /** @param {number} age In milliseconds. */
  const ask = async (age) => {
    if (document.hidden) return;
    const before = shown();
    await Promise.all(seatsWithFriends(age).map(refreshTable));
    if (shown() !== before) onChange();
  };
  addEventListener("pageshow", ({ persisted }) => persisted && ask(RECENT_MS));
  document.addEventListener("visibilitychange", () => ask(RECENT_MS));
  setInterval(() => ask(FRESH_MS), EVERY_MS);
  ask(RECENT_MS);
}

/** Return the seats among friends, last used within `age` milliseconds. @param {number} age */
function seatsWithFriends(age) {
  const recent = storage.allSeats().filter(({ opened }) => opened > Date.now() - age);
  // A seat that was stored with no players may be at a table of friends.
  const among = recent.filter(({ players, room }) => !players || room || isAmongFriends(players));
  return among
    .filter(({ otherToken, isMissing }) => !otherToken && !isMissing)
    .slice(0, MOST_TABLES);
}

/** @param {Seat} seat */
async function refreshTable({ id, token, room }) {
  try {
    const known = latestTables.get(id);
    const isSettled = known?.rematch && latestTables.has(known.rematch);
    const table = isSettled ? known : await fetchTable(id, room && token);
    if (table.status === "over") storage.saveFinalSummary(table);
    // A member's seat at a waiting table may have been freed.
    if (table.room?.is_member && table.room.own_seat === null) storage.deleteSeat(id);
    if (table.rematch && !storage.loadSeat(table.rematch)) await fetchTable(table.rematch);
  } catch (error) {
    // With no answer, the card says what this browser last saw.
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * Look at a table. One that was deleted, or is in a room that we have left, goes off the lists.
 * @param {string} id @param {string} [token] @returns {Promise<Table>}
 */
async function fetchTable(id, token) {
  try {
    const table = await callApi(`/tables/${id}?watch=true`, { token });
    latestTables.set(id, table);
    return table;
  } catch (error) {
    if (isOutOfReach(error)) {
      latestTables.delete(id);
      // A seat with no players was only guessed to be among friends, and stays until it is tried.
      if (storage.loadSeat(id)?.players) storage.markMissing(id);
    }
    throw error;
  }
}
