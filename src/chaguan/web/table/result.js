// What is shown at the end of a deal: the winner, every hand, each payment, and a match's podium.

import { html } from "../ui/dom.js";
import { nameElement, playerNames } from "../ui/player-names.js";
import { formatNumber, formatSigned, say, sayEvent, sayEventReasons } from "../words.js";
import { fairnessCheck } from "./fairness.js";
import { paymentList } from "./score.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { GameTable } from "../game-client/types.js" */

/** Say who won the match, or else the deal. @param {Table} table @param {View} view */
export function sayOutcome(table, view) {
  const names = playerNames(table);
  const { is_over, winners } = view.match;
  if (is_over) {
    if (winners.length === names.length) return say("match.tied");
    return say(winners.length === 1 ? "match.won" : "match.shared", { seats: winners }, names);
  }
  return sayDealWinner(table, view);
}

/** @param {Table} table @param {View} view */
export function sayDealWinner(table, { winner }) {
  const key = winner === null ? "page.no-winner" : "page.winner";
  return say(key, { seat: winner }, playerNames(table));
}

/** @param {Table} table @param {View} view @param {GameTable} game */
export function dealSummary(table, view, game) {
  const names = playerNames(table);
  const ending = view.history
    .slice(-1)
    .flatMap((last) => [sayEvent(last, names), ...sayEventReasons(last, names)])
    .map((words) => html("p", {}, words));
  const payments = paymentList(view.payments, names);
  const details = [game.winDetails?.(view), payments, fairnessCheck(table)];
  return [
    html("div", { class: "ending" }, ...ending, game.decidingPlay?.(view, names)),
    finalHands(table, view, game),
    html("div", { class: "payment-details" }, ...details),
  ];
}

/** List the hands, winner first. @param {Table} table @param {View} view @param {GameTable} game */
function finalHands(table, view, game) {
  const names = playerNames(table);
  const totals = view.totals.map(formatNumber);
  const rows = names.map((name, seat) =>
    html(
      "li",
      { class: seat === view.winner && "winner", "data-seat": seat },
      nameElement(name, names),
      html("strong", { class: "change" }, formatSigned(view.scores[seat])),
      html("span", { class: "total" }, say("score.now", { total: totals[seat] })),
      html("div", { class: "groups" }, ...(game.finalHand?.(view, seat) ?? [])),
    ),
  );
  const first = view.winner ?? 0;
  return html("ul", { class: "final-hands" }, ...rows.slice(first), ...rows.slice(0, first));
}

/** @param {Table} table @param {View} view */
export function podium(table, { totals, match }) {
  const names = playerNames(table);
  const byWins = match.unit === "wins";
  const figures = byWins ? match.wins : totals;
  const seats = [...names.keys()].sort((one, other) => figures[other] - figures[one]);
  const steps = seats.map((seat) => {
    const place = 1 + figures.filter((other) => other > figures[seat]).length;
    const result = byWins
      ? say("score.won", { count: figures[seat] })
      : formatNumber(figures[seat]);
    return html(
      "li",
      { class: place === 1 && "champion" },
      html("span", { class: "place" }, String(place)),
      nameElement(names[seat], names),
      html("strong", {}, result),
    );
  });
  return html("ol", { class: "podium" }, ...steps);
}
