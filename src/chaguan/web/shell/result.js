// The sheet at the end of a deal: every hand, each payment, and what comes next.

import { call, openTable } from "./api.js";
import { html } from "./dom.js";
import { buttonFor, openSheet, showError } from "./overlays.js";
import { namesAt } from "./players.js";
import { paymentList, scoreTable, whatIsLeft } from "./score.js";
import { say, sayEvent } from "./words.js";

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
  const hands = names.map((name, seat) =>
    html(
      "li",
      { class: seat === view.winner ? "winner" : "" },
      html("bdi", {}, name),
      html("div", { class: "groups" }, ...game.finalHand(view, seat)),
    ),
  );
  const buttons = whatNext(table, act).map(buttonFor);
  buttons[0]?.setAttribute("autofocus", "");
  if (table.status === "over") {
    buttons.unshift(buttonFor({ text: say("page.save-record"), onTap: () => saveRecord(table) }));
  }
  const content = [
    html("p", { class: "ending" }, ...view.history.slice(-1).map((last) => sayEvent(last, names))),
    html("ul", { class: "final-hands" }, ...hands),
    html(
      "div",
      { class: "reckoning" },
      game.winDetails?.(view),
      paymentList(table, view),
      scoreTable(table, view),
      !view.match.is_over && html("p", {}, say("match.goes-on", { left: whatIsLeft(view) })),
    ),
  ];
  return openSheet("result", verdict(table, view), content, buttons);
}

/** @param {Table} table */
async function rematch({ game, options, pace, players, seat }) {
  // There is nobody to invite from here, so bots take any other human's seat.
  const seats = players.map(({ kind }, place) =>
    kind === "human" && place !== seat ? "regular" : kind,
  );
  await openTable({ game, options, pace, seats, name: players[seat ?? 0].name }).catch(showError);
}

/** @param {Table} table */
export async function saveRecord({ id, game }) {
  try {
    const record = JSON.stringify(await call(`/tables/${id}/record`), null, 2);
    const href = URL.createObjectURL(new Blob([`${record}\n`], { type: "application/json" }));
    html("a", { href, download: `${game}-${id.slice(0, 6)}.json` }).click();
  } catch (error) {
    showError(error);
  }
}
