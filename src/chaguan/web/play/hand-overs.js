// Offers to hand a seat to a new device, and tells a table's people when one was, as it shows a hand.

import { loadOnDemand } from "../loader/lazy.js";
import { loadSeat, updateSeat } from "../storage.js";
import { gotItButton } from "../table/how-to-play.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { HandOver, Table } from "../api/types.js" */
/** @import { TableClient } from "./table-client.js" */

/** Return the seats of the players who are away, and may yet come back. @param {Table} table */
export function absentSeats({ players, room }) {
  return [...players.keys()].filter(
    (seat) => players[seat].away && !room?.gone_seats.includes(seat),
  );
}

/** The host may hand over any absent seat, and any player the host's. @param {Table} table */
export function seatsToHandOver(table) {
  const { status, seat: own, host, isShared } = table;
  if (status !== "playing" || own === null || isShared) return [];
  return absentSeats(table).filter((seat) => seat !== own && (host === own || host === seat));
}

/** Open the dialog that hands over a seat. @param {TableClient} client */
export function offerHandOver(client) {
  loadOnDemand(import("./table-menu.js"))
    .then(({ chooseSeat }) => client.table && chooseSeat(client, client.table))
    .catch(showError);
}

/** Say who handed which seat. @param {Omit<HandOver, "deal">} handOver @param {string[]} names */
export function sayHandOver({ seat, by }, names) {
  if (by === null) return say("hand-over.by-keeper", { seat }, names);
  return say(by === seat ? "hand-over.taken-back" : "hand-over.by-player", { seat, by }, names);
}

/**
 * Return a paragraph for each hand-over, with its deal. Those that read alike are told once.
 * @param {Table} table @param {number} [from]
 */
export function handOverLines(table, from = 0) {
  const names = playerNames({ ...table, seat: null });
  const lines = table.hand_overs.slice(from).map((handOver) => {
    const when = say(`${table.game}.deal`, handOver);
    const what = sayHandOver(handOver, names);
    return say("hand-over.in-deal", { when, what });
  });
  return [...new Set(lines)].map((line) => html("p", { class: "hand-over" }, line));
}

/**
 * Show the hand-overs that this player has not acknowledged, even those made while they were away.
 * @param {Table} table @param {Table | undefined} earlier
 */
export function showNewHandOvers(table, earlier) {
  const { id, seat, hand_overs } = table;
  const count = hand_overs.length;
  if (count === (earlier?.hand_overs.length ?? 0)) return;
  const stored = loadSeat(id);
  const seen = stored ? (stored.handOversSeen ?? 0) : (earlier?.hand_overs.length ?? count);
  const acknowledge = () => updateSeat(id, { handOversSeen: count });
  // The device that has just been given a seat knows.
  const isOwnArrival = count === seen + 1 && hand_overs[seen].seat === seat;
  if (count <= seen || isOwnArrival) {
    acknowledge();
    return;
  }
  const content = [...handOverLines(table, seen), html("p", {}, say("hand-over.shows-a-hand"))];
  const gotIt = gotItButton(() => dialog.close());
  gotIt.autofocus = true;
  const dialog = openDialog("handed-over", say("hand-over.title"), content, [gotIt]);
  dialog.addEventListener("close", acknowledge);
}
