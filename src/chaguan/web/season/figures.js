// A member's figures: a table for each game and rule set, with one season beside all time.

import { html } from "../ui/dom.js";
import { joinWithDots, language, say } from "../words.js";
import { formatPoints, sayPlayed, seasonName } from "./format.js";
import { namedRow, namesTable } from "./names-table.js";

/** @import { Season } from "../room/types.js" */
/** @import { Figure, Figures, MemberTotals } from "./types.js" */

const NOTHING = "–";
const COUNTS = /** @type {const} */ (["matches", "firsts", "deals"]);
const NUMBER = new Intl.NumberFormat(language);
const PERCENT = new Intl.NumberFormat(language, { style: "percent" });

/** @param {Figures[]} groups @param {Season} season */
export function figuresTables(groups, season) {
  const headings = [say("season.column.figure"), seasonName(season), say("season.all-time")];
  return groups.flatMap((group) => {
    const title = joinWithDots([
      sayPlayed(group),
      group.has_bots && say("season.column.with-bots"),
    ]);
    return [html("h3", {}, title), namesTable("member-totals", headings, rowsOf(group))];
  });
}

/** @param {Figures} group */
function rowsOf({ game, season, all_time }) {
  /** @param {Node | string} label @param {(totals: MemberTotals) => Node | string} cellOf */
  const row = (label, cellOf) =>
    namedRow(label, [season ? cellOf(season) : NOTHING, cellOf(all_time)]);
  return [
    ...COUNTS.map((name) =>
      row(say(`season.column.${name}`), (totals) => NUMBER.format(totals[name])),
    ),
    row(say("season.column.total"), ({ total }) => formatPoints(total)),
    ...all_time.figures.map((figure) =>
      row(figureLabel(game, figure), (totals) => figureCell(totals, figure.name)),
    ),
  ];
}

/** @param {string} game @param {Figure} figure */
function figureLabel(game, { name, share_of }) {
  const label = say(`${game}.figure.${name}`);
  if (share_of === null) return label;
  const whole =
    share_of === "deals" ? say("season.column.deals") : say(`${game}.figure.${share_of}`);
  const note = say("season.member.share-of", { whole: whole.toLowerCase() });
  return html("div", {}, label, html("small", {}, note));
}

/** @param {MemberTotals} totals @param {string} name */
function figureCell({ figures }, name) {
  const { value = null, share = null } = figures.find((figure) => figure.name === name) ?? {};
  if (value === null) return NOTHING;
  const part = share !== null && html("small", {}, PERCENT.format(share));
  return html("div", {}, NUMBER.format(value), part);
}
