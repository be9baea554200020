// Takes over a seat from another device, by a link that carries its token, or by one with which
// another player hands it over.

import { callApi, isRefusal, randomKey } from "../api/http.js";
import { NOT_ADMITTED } from "../api/room-tokens.js";
import { loadSeat, saveSeat } from "../storage.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { dropSecrets } from "./links.js";
import { requireStorage } from "./open-table.js";
import { askQuestion } from "./screens.js";

/** @import { Table } from "../api/types.js" */
/** @import { Link } from "./links.js" */

const NO_SEAT = ["server.bad-token", "server.seat-handed-over", ...NOT_ADMITTED];
const LAPSED_OFFER = [
  "server.bad-hand-over",
  "server.seat-not-away",
  "server.not-in-play",
  "server.hand-over-limit",
];

/** Store the link's seat, or keep the one held if the player chooses. @param {Link} link */
export async function transferSeat(link) {
  const key = randomKey();
  for (;;) {
    try {
      await (link.take === undefined ? moveSeat(link) : takeOver(link, key));
      break;
    } catch (error) {
      // The page has its own words for a table that is not there.
      if (isRefusal(error, "server.no-table", "server.table-damaged")) break;
      await askQuestion([/** @type {Error} */ (error).message], [say("arrival.try-again")]);
    }
  }
  dropSecrets(link.id);
}

/**
 * Use a link that hands over a seat. It works once, so it waits for a tap, in the right browser.
 * @param {Link} link @param {string} key The same for each try.
 */
async function takeOver({ id, take: invite }, key) {
  const own = await tableFor(id, loadSeat(id)?.token ?? "");
  if (own && own.seat !== null) {
    const names = playerNames({ ...own, seat: null });
    await askQuestion([say("hand-over.seated-here", own, names)], [say("arrival.own-seat")]);
    return;
  }
  const lines = [say("hand-over.offered"), say("hand-over.offered-about")];
  await askQuestion(lines, [say("hand-over.take")]);
  requireStorage();
  try {
    const body = { invite: invite ?? "" };
    const { token, game } = await callApi(`/tables/${id}/take-over`, { body, key });
    saveSeat({ id, token, game, opened: Date.now() });
  } catch (error) {
    if (!isRefusal(error, ...LAPSED_OFFER)) throw error;
    await askQuestion([error.message], [say("waiting.watch")]);
  }
}

/** @param {Link} link */
async function moveSeat({ id, seat: token, invite }) {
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
    if (isRefusal(error, ...NO_SEAT)) return null;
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
