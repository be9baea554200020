// What a table's page says when it cannot go on: the table has gone, was put away or is closed to
// this visitor, or their seat was handed to another device.

import { callApi, Refusal } from "../api/http.js";
import { mayEnter, pathFromRoom, wayBackTo, wayToRoom } from "../room/links.js";
import { deleteSeat, loadSeat, markMissing, unlistSeat } from "../storage.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { sayHandOver } from "./hand-overs.js";
import { askQuestion, showFinalMessage } from "./screens.js";

/** @import { Table, TableRoom } from "../api/types.js" */

/**
 * Say why the server has refused a table for good, and take it off the home page's lists.
 * @param {string} id @param {Refusal} why @param {Table | undefined} lastSeen
 */
export function showRefusal(id, why, lastSeen) {
  const room = lastSeen?.room ?? loadSeat(id)?.room;
  const isMissing = why.code === "server.no-table";
  if (isMissing && lastSeen) deleteSeat(id);
  else if (why.code.endsWith("damaged")) unlistSeat(id);
  else markMissing(id);

  const way = isMissing ? room && mayEnter(room) && wayBackTo(room) : wayToRoom(why);
  const advice = isMissing ? [say("arrival.whole-link"), say("table-menu.maybe-deleted")] : [];
  const lines = isMissing && lastSeen ? [say("table-menu.deleted")] : [why.message, ...advice];
  showFinalMessage(lines, way ? [way] : []);
}

/** @param {Table} table @param {TableRoom} room */
export function showPutAway({ id, view }, room) {
  const count = view?.match.past_scores.length ?? 0;
  const review = { href: pathFromRoom(room.id, `/review/${id}`), text: say("review.open") };
  const lines = [say("error.room.table-put-away")];
  if (count) lines.push(say("room-table.put-away-after", { count }));
  const back = mayEnter(room) ? [wayBackTo(room)] : [];
  showFinalMessage(lines, count ? [...back, review] : back);
}

/** Tell a device that its seat was handed over, and wait for a tap. @param {string} id @param {Refusal} why */
export async function explainLostSeat(id, why) {
  const lines = [
    why.message,
    await sayWhoHanded(id, why.values.seat),
    say("hand-over.get-it-back"),
  ];
  await askQuestion(lines.filter(Boolean), [say("waiting.watch")]);
}

/** Return "" if the table cannot be seen from here any more. @param {string} id @param {number} seat */
async function sayWhoHanded(id, seat) {
  try {
    /** @type {Table} */
    const table = await callApi(`/tables/${id}?watch=true`);
    const latest = table.hand_overs.findLast((handOver) => handOver.seat === seat);
    return latest ? sayHandOver(latest, playerNames(table)) : "";
  } catch (error) {
    if (error instanceof Refusal) return "";
    throw error;
  }
}
