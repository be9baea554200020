// Who has stepped away, who is back, and whom the table waits for.

import { announce } from "./announcer.js";
import { namesAt } from "./players.js";
import { say } from "./words.js";

/** @import { PlateDetails, Table } from "./types.js" */

const BACK_MS = 6000;

export class Presence {
  /** @type {Set<number>} */
  #justBack = new Set();

  /** @param {() => void} onChange Called when a plate has stopped saying "Back". */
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
        announce(say("presence.left", { seat }, namesAt(table)));
      }
      if (player.away || !before.away) continue;
      announce(say("presence.came-back", { seat }, namesAt(table)));
      this.#justBack.add(seat);
      setTimeout(() => this.#justBack.delete(seat) && this.onChange(), BACK_MS);
    }
  }

  /** @param {Table} table @param {number} seat @returns {PlateDetails} Over the game's own. */
  onPlate({ players, status }, seat) {
    if (status !== "playing") return {};
    const { away, awaited, ready } = players[seat];
    if (away) return { note: say(awaited ? "room.away" : "presence.bot"), isAway: true };
    if (ready) return { note: say("presence.ready") };
    return this.#justBack.has(seat) ? { note: say("presence.back") } : {};
  }
}

/** @param {Table} table @returns The seats that are away, and that the table waits for. */
export function awaitedAt({ players }) {
  return [...players.keys()].filter((seat) => players[seat].awaited);
}

/** @param {Table} table Between deals, once somebody has asked for the next. */
export function waitingFor(table) {
  const { status, view, prompt, players } = table;
  if (status !== "playing" || !view?.is_over) return undefined;
  const seats = players.flatMap(({ kind, away, ready }, seat) =>
    kind === "human" && !away && !ready && seat !== table.seat ? [seat] : [],
  );
  if (prompt) {
    const isLast = seats.length === 0 && players.some(({ ready }) => ready);
    return isLast ? say("presence.waiting-for-you") : undefined;
  }
  return seats.length ? say("presence.waiting-for", { seats }, namesAt(table)) : undefined;
}
