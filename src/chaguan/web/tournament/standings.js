// The standings as a table, and the words that say how they are ordered.

import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { nameOf, placesInWords, rowFigures } from "./format.js";
import { figuresTable } from "./widgets.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Row, Tournament } from "./types.js" */

export const MEDALS = 3;
const COLUMNS = ["rank", "name", "points", "score", "won"];

/**
 * Draw the standings. A shared rank is written as "2=".
 * @param {Tournament} tournament
 * @param {object} [config]
 * @param {Row[]} [config.rows] By default, all of them.
 * @param {(player: number) => Node} [config.name] Makes each name.
 * @param {{heading: string, cell: (player: number) => Child}[]} [config.more] Further columns.
 */
export function standingsTable(tournament, { rows = tournament.standings, name, more = [] } = {}) {
  const ranks = tournament.standings.map(({ rank }) => rank);
  /** @param {number | null} rank */
  const written = (rank) => {
    if (rank === null) return "–";
    return ranks[rank] === rank ? `${rank}=` : String(rank);
  };
  /** @param {Row} row */
  const line = (row) => {
    const { player, rank, has_left } = row;
    const left = has_left && html("small", { class: "has-left" }, say("tournament.has-left"));
    const who = html("div", {}, name?.(player) ?? nameOf(tournament, player), left);
    return html(
      "tr",
      { "data-player": player, "data-medal": rank !== null && rank <= MEDALS && rank },
      html("td", {}, html("span", { class: "rank-mark" }, written(rank))),
      html("th", { scope: "row", class: "name-column" }, who),
      ...rowFigures(row).map((figure) => html("td", {}, figure)),
      ...more.map(({ cell }) => html("td", { class: "more" }, cell(player))),
    );
  };
  const headings = COLUMNS.map((column) => {
    const attributes = { scope: "col", class: column === "name" && "name-column" };
    return html("th", attributes, say(`tournament.column.${column}`));
  });
  const extra = more.map(({ heading }) => html("th", { scope: "col", class: "more" }, heading));
  return figuresTable("standings", [...headings, ...extra], rows.map(line));
}

/** @param {Tournament} tournament */
export function hasResults({ standings }) {
  return standings[0].rank !== null;
}

/** Say which results the standings lack. @param {Tournament} tournament @returns {string[]} */
export function caveats({ rounds, gaps, current }) {
  const tables = rounds
    .slice(0, current)
    .flatMap((each, round) =>
      each.tables.map(({ state }, table) => ({ round: round + 1, table: table + 1, state })),
    );
  const waived = tables.filter(({ state }) => state === "waived");
  const notes = [
    gaps.length > 0 &&
      say("tournament.gaps.waiting", { places: joinWithDots(placesInWords(gaps)) }),
    tables.some(({ state }) => state === "playing") && say("tournament.provisional"),
    waived.length > 0 &&
      say("tournament.gaps.waived", { places: joinWithDots(placesInWords(waived)) }),
  ];
  return notes.filter((note) => note !== false);
}

/** Draw the paragraphs that explain the ranking. */
export function howRanked() {
  const parts = ["points", "score", "won", "byes"];
  return parts.map((part) => html("p", {}, say(`tournament.ranking.${part}`)));
}
