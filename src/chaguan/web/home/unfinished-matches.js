// The matches that this browser has not finished, and the rematches on offer, for the home page.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import {
  declineRematch,
  keepSeat,
  pastSeats,
  summaryOf,
  unfinishedSeats,
  unlistSeat,
} from "./memory.js";
import { buttonFor } from "./overlays.js";
import { sayCompany } from "./players.js";
import { progress } from "./score.js";
import { followTables, latestOf, rematchesOnOffer } from "./table-news.js";
import { dotted, say, sayDate } from "./words.js";

/** @import { Seat } from "./memory.js" */
/** @import { Table } from "./types.js" */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} game
 * @property {string} [when]
 * @property {string} standing
 * @property {string} [company]
 * @property {boolean} [isOffer]
 * @property {() => void} remove
 * @property {() => void} restore
 */

export const unfinished = html("section", { class: "unfinished" });

export function listUnfinished() {
  const matches = cards().map(entry);
  const content = [html("h2", {}, say("home.go-on")), html("ul", {}, ...matches)];
  unfinished.replaceChildren(...(matches.length ? content : []));
}

/** @param {() => void} listAgain Called when friends' tables have changed what the lists say. */
export function watchTables(listAgain) {
  followTables(() => [cards(), pastSeats()], listAgain);
}

function cards() {
  return [...rematchesOnOffer().map(offerCard), ...unfinishedSeats().map(matchCard)];
}

/** @param {{before: Seat, table: Table}} offer @returns {Card} */
function offerCard({ before, table }) {
  const own = table.players.findIndex(({ seat_before }) => seat_before === before.seat);
  return {
    id: table.id,
    game: table.game,
    standing: say(own < 0 ? "rematch.accept" : "rematch.go"),
    company: sayCompany({ seat: own, players: table.players }),
    isOffer: true,
    remove: () => declineRematch(before.id, true),
    restore: () => declineRematch(before.id, false),
  };
}

/** @param {Seat} stored @returns {Card} */
function matchCard(stored) {
  const table = latestOf(stored.id);
  const seat = table ? { ...stored, ...summaryOf(table) } : stored;
  const { id, game, opened, lastSeen, retried } = seat;
  const standing = lastSeen && [
    say(retried ? "past.retried" : `${game}.rules.${lastSeen.options.rules}`),
    progress({ game, ...lastSeen }, lastSeen)[0],
  ];
  return {
    id,
    game,
    when: sayDate(opened),
    standing: standing ? dotted(standing) : say("home.not-begun"),
    company: sayCompany(seat),
    remove: () => unlistSeat(id),
    restore: () => keepSeat(stored),
  };
}

/** @param {Card} card */
function entry({ id, game, when, standing, company, isOffer, remove, restore }) {
  const name = say(`${game}.name`);
  const bringBack = () => {
    restore();
    listUnfinished();
  };
  // Until the lists are drawn again, a match that was removed by a slip can be brought back.
  const forget = () => {
    remove();
    const button = buttonFor({ text: say("home.bring-back", { game: name }), onTap: bringBack });
    item.replaceChildren(button);
    button.focus();
  };
  const label = say("home.forget", { game: name });
  const item = html(
    "li",
    { class: isOffer && "offer" },
    html(
      "a",
      { href: `/t/${id}` },
      html("strong", {}, name),
      html("small", {}, when),
      html("span", {}, standing),
      company && html("span", { class: "company" }, company),
    ),
    html("button", { class: "close", "aria-label": label, click: forget }, icon("close")),
  );
  return item;
}
