// Absence from a table: who has left or come back, and what this player missed while away.

import { secondsUntil } from "../api/socket.js";
import { loadSeat } from "../storage.js";
import { gotItButton } from "../table/how-to-play.js";
import { pastDeals } from "../table/score.js";
import { html } from "../ui/dom.js";
import { announce, openPopover, showNotice } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */
/** @import { NameTagDetails } from "../game-client/types.js" */

/** Our estimate of the server's clock is off by the network's delay. */
const LEEWAY_SECONDS = 1;
/** After more new events than this, the two lines under the table leave too much out. */
const MANY_EVENTS = 8;

const BACK_MS = 6000;

/** Count the deals seen to their end. @param {Table} table @param {Table | undefined} earlier */
export function dealsSeen(table, earlier) {
  const standing = earlier?.view?.match ?? loadSeat(table.id)?.lastSeen?.match;
  return standing?.past_scores?.length;
}

/**
 * Show the scores of deals that ended unseen, and return whether there were any.
 * @param {Table} table @param {number | undefined} seen @returns {boolean}
 */
export function showMissedDeals(table, seen) {
  const { view, seat } = table;
  // A deal that is over and still on the table shows its own result.
  if (!view || view.is_over || seat === null || seen === undefined) return false;
  const count = view.match.past_scores.length - seen;
  if (count <= 0) return false;
  const content = [html("p", {}, say("missed.deals", { count })), pastDeals(table, view, seen)];
  const gotIt = gotItButton(() => dialog.close());
  gotIt.autofocus = true;
  const dialog = openPopover("missed", say("missed.title"), content, [gotIt]);
  return true;
}

/**
 * Say so if play went on while the socket was down, or the player's time ran out.
 * @param {Table} table @param {Table} earlier
 * @param {{answered: number | undefined, isNewSocket: boolean}} page
 */
export function showMissedMoves(table, earlier, { answered, isNewSocket }) {
  const { prompt, view } = earlier;
  if (!view || view.is_over || table.seat === null) return;
  const isSpent = prompt !== null && prompt.id !== table.prompt?.id && prompt.id !== answered;
  const secondsLeft = prompt?.due ? secondsUntil(prompt.due) : undefined;
  const newEvents = (table.view?.history.length ?? 0) - view.history.length;
  if (isNewSocket && (isSpent || newEvents > MANY_EVENTS)) {
    showNotice(say("missed.moves"), "info");
  } else if (isSpent && (secondsLeft ?? Infinity) < LEEWAY_SECONDS) {
    const hasPassed = prompt.actions.includes("pass") && !prompt.actions.includes("win");
    showNotice(say(hasPassed ? "timer.passed" : "timer.ran-out"), "info");
  }
}

/** On a new page, say so if many moves were missed. @param {Table} table */
export function showMovesSinceLeaving({ id, seed_hash, view }) {
  const left = loadSeat(id)?.left;
  if (!view || view.is_over || left?.deal !== seed_hash) return;
  if (view.history.length - left.events > MANY_EVENTS) showNotice(say("missed.moves"), "info");
}

/** Announces who has left and come back, and notes it on their name tags. */
export class Presence {
  /** @type {Set<number>} */
  #justBack = new Set();

  /** `onChange` is called when a tag stops saying "Back". @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Table} table @param {Table | undefined} earlier */
  receive(table, earlier) {
    if (!earlier?.view || table.status !== "playing") return;
    for (const [seat, player] of table.players.entries()) {
      const before = earlier.players[seat];
      if (seat === table.seat) continue;
      if (player.away && player.stand_in && !before.stand_in) {
        announce(say("presence.left", { seat }, playerNames(table)));
      }
      if (player.away || !before.away) continue;
      announce(say("presence.came-back", { seat }, playerNames(table)));
      this.#justBack.add(seat);
      setTimeout(() => this.#justBack.delete(seat) && this.onChange(), BACK_MS);
    }
  }

  /** @param {Table} table @param {number} seat @returns {NameTagDetails} */
  tagDetails({ players, status }, seat) {
    if (status !== "playing") return {};
    const { away, awaited, ready } = players[seat];
    if (away) return { note: say(awaited ? "waiting.away" : "presence.bot"), isAway: true };
    if (ready) return { note: say("presence.ready") };
    return this.#justBack.has(seat) ? { note: say("presence.back") } : {};
  }
}
