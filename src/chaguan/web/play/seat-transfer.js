// Takes over a seat from another device, by a link that carries its token.

import { callApi, isRefusal } from "../api/http.js";
import { loadSeat, saveSeat } from "../storage.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { dropSecrets } from "./links.js";
import { requireStorage } from "./open-table.js";
import { askQuestion } from "./screens.js";

/** @import { Table } from "../api/types.js" */
/** @import { Link } from "./links.js" */

/** Store the link's seat, or keep the one held if the player chooses. @param {Link} link */
export async function transferSeat(link) {
  for (;;) {
    try {
      await takeOver(link);
      break;
    } catch (error) {
      // The page has its own words for a table that is not there.
      if (isRefusal(error, "server.no-table", "server.table-damaged")) break;
      await askQuestion([/** @type {Error} */ (error).message], [say("arrival.try-again")]);
    }
  }
  dropSecrets(link.id);
}

/** @param {Link} link */
async function takeOver({ id, seat: token, invite }) {
  const held = loadSeat(id);
  const offered = token && (await tableFor(id, token));
  if (!token || !offered) {
    await askQuestion(
      [say("arrival.bad-seat")],
      [say(held ? "arrival.own-seat" : "waiting.watch")],
    );
    return;
  }
  const isHeld = held?.token === token;
  const own = held && !isHeld && (await tableFor(id, held.token));
  if (own && own.seat !== offered.seat && !(await wantsToChange(own, offered))) return;
  requireStorage();
  const kept = isHeld ? held : { id, token, game: offered.game, opened: Date.now() };
  saveSeat(invite ? { ...kept, invite } : kept);
}

/**
 * Fetch the table as a token sees it, or null for a bad token.
 * @param {string} id @param {string} token @returns {Promise<Table | null>}
 */
async function tableFor(id, token) {
  try {
    return await callApi(`/tables/${id}`, { token });
  } catch (error) {
    if (isRefusal(error, "server.bad-token")) return null;
    throw error;
  }
}

/** @param {Table} own @param {Table} offered */
async function wantsToChange(own, offered) {
  const names = playerNames({ ...own, seat: null });
  const seats = { own: own.seat, other: offered.seat };
  const lines = [
    say("arrival.two-seats", seats, names),
    say("arrival.one-seat-only", seats, names),
  ];
  const choices = [say("arrival.stay", seats, names), say("arrival.change", seats, names)];
  return (await askQuestion(lines, choices)) === 1;
}
