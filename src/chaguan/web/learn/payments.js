// The winner's hand, and how each payment was reached.

import { paymentList } from "../table/score.js";
import { html } from "../ui/dom.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */
/** @import { GameTable } from "../game-client/types.js" */

/** @param {Table} table @param {GameTable} game */
export function winAndPayments(table, game) {
  const { view } = table;
  if (!view) return [];
  const hand = view.winner === null ? [] : (game.finalHand?.(view, view.winner) ?? []);
  return [
    html("h2", {}, say("learn.payments")),
    html("div", { class: "groups" }, ...hand),
    game.winDetails?.(view) ?? "",
    paymentList(view.payments, playerNames(table)),
  ];
}
