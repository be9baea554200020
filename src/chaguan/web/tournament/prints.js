// The pages for the notice board.

import { html } from "../ui/dom.js";
import { formatSigned, say, sayGameAndRules } from "../words.js";
import { byesLine, howToSit, nameLines, seatOf, tableCards, whyUnseated } from "./seating.js";
import { caveats, howRanked, standingsTable } from "./standings.js";
import { oneTo, roundOf, standingsTitle, tablePoints, titleOf } from "./wording.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Round, Tournament } from "./types.js" */

/** With more rounds than this, A4 has room for each one's points, but not for its score. */
const MOST_ROUNDS_WITH_SCORES = 10;

/** @param {Tournament} tournament @param {number} round */
export function tablesPrint(tournament, round) {
  const content = [byesLine(tournament, round), tableCards(tournament, round)];
  return seatingPrint(tournament, round, ...content);
}

/** @param {Tournament} tournament @param {number} round */
export function namesPrint(tournament, round) {
  const list = html("ol", { class: "name-lines" }, ...nameLines(tournament, round));
  return seatingPrint(tournament, round, list);
}

/** @param {Tournament} tournament @param {number} round @param {Child[]} content */
function seatingPrint(tournament, round, ...content) {
  return print(tournament, roundOf(tournament, round), howToSit(tournament), ...content);
}

/** @param {Tournament} tournament */
export function standingsPrint(tournament) {
  const { rounds, begun } = tournament;
  const more = oneTo(begun).map((round) => ({
    heading: say("tournament.print.round", { round }),
    cell: (/** @type {number} */ player) =>
      result(rounds[round - 1], player, begun <= MOST_ROUNDS_WITH_SCORES),
  }));
  const table = standingsTable(tournament, { more });
  return print(
    tournament,
    standingsTitle(tournament),
    ...caveats(tournament).map((note) => html("p", {}, note)),
    html("div", { class: "broad", tabindex: 0 }, table),
    html("div", { class: "small-print" }, ...howRanked()),
  );
}

/** @param {Round} round @param {number} player @param {boolean} hasRoom */
function result(round, player, hasRoom) {
  const place = seatOf(round, player);
  if (!place) return html("small", {}, whyUnseated(round, player));
  const { points, scores } = place.table;
  if (points.length === 0) return "";
  const score = hasRoom && html("small", {}, formatSigned(scores[place.seat]));
  return html("span", {}, tablePoints(points[place.seat]), score);
}

/** @param {Tournament} tournament @param {string} heading @param {Child[]} content */
function print(tournament, heading, ...content) {
  const about = html(
    "p",
    {},
    html("bdi", {}, titleOf(tournament)),
    " · ",
    sayGameAndRules(tournament),
  );
  const header = html("header", {}, html("h2", {}, heading), about);
  return html("section", { class: "print" }, header, html("div", {}, ...content));
}
