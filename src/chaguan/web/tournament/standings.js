// The standings as a table, and the words that say how they are ordered.

import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { merits, nameOf, placesInWords } from "./wording.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Row, Tournament } from "./types.js" */

export const MEDALS = 3;
const COLUMNS = ["rank", "name", "points", "score", "won"];

/**
 * @param {Tournament} tournament
 * @param {object} [wish]
 * @param {Row[]} [wish.rows] If not all of them.
 * @param {(player: number) => Node} [wish.name] Makes each name.
 * @param {{heading: string, cell: (player: number) => Child}[]} [wish.more] Further columns.
 */
export function standingsTable(tournament, { rows = tournament.standings, name, more = [] } = {}) {
  const ranks = tournament.standings.map(({ rank }) => rank);
  /** @param {number | null} rank */
  const written = (rank) => {
    if (rank === null) return "–";
    return ranks[rank] === rank ? `${rank}=` : String(rank);
  };
  /** @param {Row} row */
  const line = (row) =>
    html(
      "tr",
      {
        "data-player": row.player,
        "data-medal": row.rank !== null && row.rank <= MEDALS && row.rank,
      },
      html("td", {}, html("span", { class: "rank-mark" }, written(row.rank))),
      html(
        "th",
        { scope: "row", class: "who" },
        html(
          "div",
          {},
          name?.(row.player) ?? nameOf(tournament, row.player),
          row.has_left && html("small", { class: "has-left" }, say("tournament.has-left")),
        ),
      ),
      ...merits(row).map((merit) => html("td", {}, merit)),
      ...more.map(({ cell }) => html("td", { class: "more" }, cell(row.player))),
    );
  const headings = [
    ...COLUMNS.map((column) =>
      html(
        "th",
        { scope: "col", class: column === "name" && "who" },
        say(`tournament.column.${column}`),
      ),
    ),
    ...more.map(({ heading }) => html("th", { scope: "col", class: "more" }, heading)),
  ];
  return html(
    "table",
    { class: "figures standings" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows.map(line)),
  );
}

/** @param {Tournament} tournament */
export function hasResults({ standings }) {
  return standings[0].rank !== null;
}

/** @param {Tournament} tournament @returns {string[]} What the standings lack, or leave out. */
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

export function howRanked() {
  const parts = ["points", "score", "won", "byes"];
  return parts.map((part) => html("p", {}, say(`tournament.ranking.${part}`)));
}
