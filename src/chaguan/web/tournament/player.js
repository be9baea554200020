// One player: where they sit next, and their results round by round.

import { html } from "../ui/dom.js";
import { formatSigned, say } from "../words.js";
import { seatOf, tablePath, whyUnseated } from "./seating.js";
import { seatName, tablePoints } from "./wording.js";

/** @import { Round, Tournament } from "./types.js" */

const COLUMNS = ["round", "table", "seat", "points", "score"];

/** @param {Tournament} tournament @param {string} id @param {number} player */
export function whereNext(tournament, id, player) {
  const { rounds, current, names, standings, is_over } = tournament;
  const card = html("div", { class: "where-next" });
  for (let round = current; round <= rounds.length && !is_over; round += 1) {
    const place = seatOf(rounds[round - 1], player);
    if (rounds[round - 1].byes.includes(player)) {
      card.append(html("p", {}, say("tournament.find.sits-out", { round })));
    }
    if (!place || ["over", "waived"].includes(place.table.state)) continue;
    const others = place.table.players.filter((each) => each !== player).map((each) => names[each]);
    const link = { href: tablePath(id, round, place.number), "data-key": "next" };
    card.append(
      html("a", link, say("tournament.find.next", { round, table: place.number })),
      html("p", {}, say("tournament.find.seat", { seat: seatName(tournament, place.seat) })),
      html("p", {}, say("tournament.find.with", { names: others })),
    );
    break;
  }
  if (!card.querySelector("a")) card.append(html("p", {}, say("tournament.find.no-more")));
  const rank = standings.find((row) => row.player === player)?.rank;
  const count = standings.filter((row) => row.rank !== null).length;
  if (rank) card.append(html("p", {}, say("tournament.find.rank", { rank, count })));
  return card;
}

/** @param {Tournament} tournament @param {string} id @param {number} player */
export function roundByRound(tournament, id, player) {
  /** @param {Round} round @param {number} number */
  const cells = (round, number) => {
    const place = seatOf(round, player);
    if (!place) return [whyUnseated(round, player), "", "", ""];
    const { points, scores } = place.table;
    const link = {
      href: tablePath(id, number, place.number),
      "aria-label": say("tournament.place", { round: number, table: place.number }),
      "data-key": number,
    };
    return [
      html("a", link, say("tournament.table", { table: place.number })),
      seatName(tournament, place.seat),
      points.length > 0 && tablePoints(points[place.seat]),
      scores.length > 0 && formatSigned(scores[place.seat]),
    ];
  };
  const lines = tournament.rounds.map((round, place) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(place + 1)),
      ...cells(round, place + 1).map((cell) => html("td", {}, cell)),
    ),
  );
  const headings = COLUMNS.map((column) =>
    html("th", { scope: "col" }, say(`tournament.column.${column}`)),
  );
  return html(
    "table",
    { class: "figures by-round" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...lines),
  );
}
