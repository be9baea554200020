// A league table. Each row has the figure that ranks it, with the rest in small type by the name.

import { memberLink } from "../room/names.js";
import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { formatAverage, formatPoints, leagueName, sayMatches } from "./format.js";
import { namedRow, namesTable } from "./names-table.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { League, Standing } from "./types.js" */

const MEDALS = 3;

/**
 * A shared rank is written as "2=".
 * @param {LiveRoom} live @param {League} league @param {Standing[]} rows
 */
export function leagueTable(live, league, rows) {
  const headings = [say("season.column.rank"), say("season.column.name"), leagueName(league)];
  const lines = rows.map((row) => leagueRow(live, league, row));
  return namesTable("league", headings, lines, 1);
}

/** @param {LiveRoom} live @param {League} league @param {Standing} row */
function leagueRow(live, { by, minimum }, row) {
  const { member, rank, is_tied, matches, firsts } = row;
  const isTotalShown = by !== "average" && row[by] === row.total;
  const details = joinWithDots([
    sayMatches(matches),
    firsts > 0 && say("season.first-count", { count: firsts }),
    !isTotalShown && say("season.in-all", { total: formatPoints(row.total) }),
    rank === null && say("season.needs-more", { count: minimum - matches }),
  ]);
  const who = html("div", {}, memberLink(live, member), html("small", {}, details));
  const figure = by === "average" ? formatAverage(row.average) : formatPoints(row[by]);
  const line = namedRow(who, [html("strong", {}, figure)], member === live.me?.id);
  const written = rank === null ? "–" : `${rank}${is_tied ? "=" : ""}`;
  const mark = { class: "place", "data-place": rank !== null && rank <= MEDALS && rank };
  line.prepend(html("td", {}, html("span", mark, written)));
  return line;
}
