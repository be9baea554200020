// What the lines come to: who owes whom, and the chart.

import { panel } from "../club/frame.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { chart } from "./chart.js";
import { hasEntries } from "./live-sheet.js";

/** @import { Point } from "./chart.js" */
/** @import { Sheet } from "./types.js" */

/** @param {Sheet} sheet */
export function summary(sheet) {
  const points = pointsOf(sheet);
  const course = points.length > 1 && chart(points, sheet.players);
  return [
    sheet.is_over ? settlement(sheet) : "",
    course ? panel(say("sheet-page.chart"), course) : "",
  ];
}

/** @param {Sheet} sheet @returns {Point[]} One for each deal, with all that was paid during it. */
function pointsOf({ opening, lines }) {
  const byDeal = new Map([[0, opening]]);
  for (const line of lines) {
    if (!line.is_struck) byDeal.set(line.deal, line.totals);
  }
  return [...byDeal].map(([deal, totals]) => ({ deal, totals }));
}

/** @param {Sheet} sheet */
function settlement(sheet) {
  const { players, leaders, transfers } = sheet;
  if (sheet.tournament && !hasEntries(sheet)) {
    return panel(say("tournament.state.waived"), html("p", {}, say("sheet-page.waived")));
  }
  const outcome = leaders.length === 1 ? "match.won" : "match.shared";
  const isLevel = leaders.length === players.length;
  const verdict = say(isLevel ? "match.tied" : outcome, { seats: leaders }, players);
  const rows = transfers.map((transfer) =>
    html(
      "li",
      {},
      html("span", {}, say("sheet-page.pays", transfer, players)),
      html("strong", {}, String(transfer.amount)),
    ),
  );
  const debts = rows.length ? html("ul", {}, ...rows) : html("p", {}, say("sheet-page.all-square"));
  const card = panel(verdict, html("h3", {}, say("sheet-page.who-owes")), debts);
  card.classList.add("settlement");
  return card;
}
