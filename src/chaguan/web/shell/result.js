// The sheet at the end of a deal: every hand, each payment, and what comes next.

import { openTable } from "./api.js";
import { html } from "./dom.js";
import { buttonFor, openSheet, showError } from "./overlays.js";
import { namesAt } from "./players.js";
import { paymentList, saveRecord, whatIsLeft } from "./score.js";
import { figure, say, sayEvent, signed } from "./words.js";

/** @import { Button, GameTable, Table, View } from "./types.js" */

/** @param {Table} table @param {View} view */
export function verdict(table, view) {
  const names = namesAt(table);
  const { is_over, winners } = view.match;
  if (is_over) {
    if (winners.length === names.length) return say("match.tied");
    return say(winners.length === 1 ? "match.won" : "match.shared", { seats: winners }, names);
  }
  return say(view.winner === null ? "page.no-winner" : "page.winner", { seat: view.winner }, names);
}

/** @param {Table} table @param {(action: string) => void} act @returns {Button[]} */
export function whatNext(table, act) {
  if (table.status === "over" && table.seat !== null) {
    return [{ text: say("page.rematch"), kind: "primary", onTap: () => rematch(table) }];
  }
  if (!table.prompt) return [];
  return [{ text: say(`${table.game}.next-deal`), kind: "primary", onTap: () => act("next") }];
}

/**
 * @param {Table} table @param {View} view @param {GameTable} game
 * @param {(action: string) => void} act
 */
export function openResult(table, view, game, act) {
  const names = namesAt(table);
  const buttons = whatNext(table, act).map(buttonFor);
  buttons[0]?.setAttribute("autofocus", "");
  const beside = view.match.is_over
    ? buttonFor({ text: say("page.save-record"), onTap: () => saveRecord(table) })
    : html("p", { class: "goes-on" }, goesOn(view));
  const content = [
    view.match.is_over && podium(table, view),
    html("p", { class: "ending" }, ...view.history.slice(-1).map((last) => sayEvent(last, names))),
    finalHands(table, view, game),
    html("div", { class: "reckoning" }, game.winDetails?.(view), paymentList(table, view)),
  ];
  return openSheet("result", verdict(table, view), content, [beside, ...buttons]);
}

/** @param {View} view */
function goesOn(view) {
  const isARace = ["wins", "tokens"].includes(view.match.unit);
  return say(isARace ? "page.leader-has" : "match.goes-on", { left: whatIsLeft(view) });
}

/** @param {Table} table @param {View} view @param {GameTable} game The winner's comes first. */
function finalHands(table, view, game) {
  const rows = namesAt(table).map((name, seat) =>
    html(
      "li",
      { class: seat === view.winner && "winner", "data-seat": seat },
      html("bdi", {}, name),
      html("strong", { class: "change" }, signed(view.scores[seat])),
      html("span", { class: "total" }, say("score.now", { total: figure(view.totals[seat]) })),
      html("div", { class: "groups" }, ...game.finalHand(view, seat)),
    ),
  );
  const first = view.winner ?? 0;
  return html("ul", { class: "final-hands" }, ...rows.slice(first), ...rows.slice(0, first));
}

/** @param {Table} table @param {View} view */
function podium(table, { totals, match }) {
  const names = namesAt(table);
  const byWins = match.unit === "wins";
  const figures = byWins ? match.wins : totals;
  const seats = [...names.keys()].sort((one, other) => figures[other] - figures[one]);
  const steps = seats.map((seat) => {
    const place = 1 + figures.filter((other) => other > figures[seat]).length;
    const result = byWins ? say("score.won", { count: figures[seat] }) : figure(figures[seat]);
    return html(
      "li",
      { class: place === 1 && "champion" },
      html("span", { class: "place" }, String(place)),
      html("bdi", {}, names[seat]),
      html("strong", {}, result),
    );
  });
  return html("ol", { class: "podium" }, ...steps);
}

/** @param {Table} table */
async function rematch({ game, options, pace, players, seat }) {
  // There is nobody to invite from here, so bots take any other human's seat.
  const seats = players.map(({ kind }, place) =>
    kind === "human" && place !== seat ? "regular" : kind,
  );
  await openTable({ game, options, pace, seats, name: players[seat ?? 0].name }).catch(showError);
}
