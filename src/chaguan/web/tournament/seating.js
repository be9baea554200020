// Who sits where in a round: table by table, and name by name.

import { ownPathTo } from "../club/visited.js";
import { html } from "../ui/dom.js";
import { formatSigned, say } from "../words.js";
import { byName, nameOf, seatName } from "./format.js";

/** @import { Round, Table, Tournament } from "./types.js" */
/** @typedef {{number: number, table: Table, seat: number}} Seat */

/** @type {WeakMap<Round, Map<number, Seat>>} A cache of each round's seats, by player. */
const seats = new WeakMap();

/**
 * Return this browser's way to a table's sheet.
 * @param {Tournament} tournament @param {string} id The tournament's.
 * @param {number} round @param {number} table
 */
export function tablePath({ room }, id, round, table) {
  return ownPathTo("sheet", `${id}-${round}-${table}`, room);
}

/** @param {Round} round @param {number} player @returns {Seat | undefined} */
export function seatOf(round, player) {
  if (!seats.has(round)) {
    const found = new Map();
    round.tables.forEach((table, index) => {
      for (const [seat, each] of table.players.entries()) {
        found.set(each, { number: index + 1, table, seat });
      }
    });
    seats.set(round, found);
  }
  return seats.get(round)?.get(player);
}

/** @param {Round} round @param {number} player */
export function isPresent(round, player) {
  return seatOf(round, player) !== undefined || round.byes.includes(player);
}

/** Say "bye" or "absent". @param {Round} round @param {number} player */
export function whyUnseated(round, player) {
  return say(round.byes.includes(player) ? "tournament.bye" : "tournament.absent");
}

/**
 * Draw a card for each table of a round.
 * @param {Tournament} tournament @param {number} round
 * @param {(title: string, table: number) => Node | string} [heading] Makes a card's heading.
 */
export function tableCards(tournament, round, heading = (title) => title) {
  /** @param {Table} table @param {number} place */
  const card = ({ players, scores, state }, place) => {
    const lines = players.map((player, seat) =>
      html(
        "li",
        { "data-player": player },
        html("small", {}, seatName(tournament, seat)),
        nameOf(tournament, player),
        scores.length > 0 && html("span", { class: "table-score" }, formatSigned(scores[seat])),
      ),
    );
    const title = heading(say("tournament.table", { table: place + 1 }), place + 1);
    const progress = html("small", { class: "progress" }, say(`tournament.state.${state}`));
    return html(
      "li",
      { class: "table-card", "data-state": state },
      html("div", {}, html("h3", {}, title), progress),
      html("ol", {}, ...lines),
    );
  };
  return html("ol", { class: "table-cards" }, ...tournament.rounds[round - 1].tables.map(card));
}

/** @param {Tournament} tournament @param {number} round */
export function byesLine(tournament, round) {
  const { byes } = tournament.rounds[round - 1];
  const names = byName(tournament, byes).map((player) => tournament.names[player]);
  return byes.length > 0 && html("p", { class: "byes" }, say("tournament.byes", { names }));
}

/** Explain the order of seats, if a table has more than two. @param {Tournament} tournament */
export function howToSit({ rounds }) {
  const isRing = rounds[0].tables[0].players.length > 2;
  return isRing && html("p", { class: "aside" }, say("tournament.order"));
}

/**
 * Draw a line for each player who is present, in the order of their names.
 * @param {Tournament} tournament @param {number} round
 */
export function nameLines(tournament, round) {
  const seated = tournament.rounds[round - 1];
  const present = byName(tournament).filter((player) => isPresent(seated, player));
  return present.map((player) => {
    const place = seatOf(seated, player);
    const table = place ? say("tournament.table", { table: place.number }) : say("tournament.bye");
    return html(
      "li",
      {},
      nameOf(tournament, player),
      html("strong", {}, table),
      html("small", {}, place && seatName(tournament, place.seat)),
    );
  });
}
