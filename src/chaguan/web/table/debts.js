// Who owes whom at the end of a match, on a table's page and on a sheet's.

import { formatAmount } from "../ui/amounts.js";
import { html } from "../ui/dom.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Debt, Table } from "../api/types.js" */

/**
 * List the transfers, in money if there is a stake and otherwise in points. A room's watchers are
 * sent none, and are shown nothing.
 * @param {{transfers?: Debt[] | null, options: {stake?: string}, room?: object | null}} match
 * @param {string[]} names
 * @param {string[]} [notes] What else to say, in small type.
 */
export function debtList({ transfers, options, room }, names, notes = []) {
  if (!transfers) return null;
  const { stake } = options;
  const rows = transfers.map((transfer) => {
    const { amount, money } = transfer;
    const working = stake && html("small", {}, `${amount} × ${stake}`);
    return html(
      "li",
      {},
      html("span", {}, sayWhoPays(transfer, names)),
      working,
      html("strong", {}, money ? formatAmount(money) : String(amount)),
    );
  });
  // A room nets these with the season's other debts, so whoever paid now might be asked again.
  const howToSettle = say(room ? "money.in-season" : "money.none-moved");
  const asides = stake && rows.length ? [...notes, howToSettle] : notes;
  return html(
    "section",
    { class: "debts" },
    html("h3", {}, say("sheet-page.who-owes")),
    rows.length ? html("ul", {}, ...rows) : html("p", {}, say("sheet-page.all-square")),
    ...asides.map((aside) => html("p", { class: "aside" }, aside)),
  );
}

/**
 * Return that list for a table. A lone player is shown none, unless they set a stake.
 * @param {Table} table
 */
export function tableDebts(table) {
  const { players, options } = table;
  const people = players.filter(({ kind }) => kind === "human").length;
  if (people === 1 && !options.stake) return null;
  const notes = people < players.length ? [say("money.with-bots")] : [];
  return debtList(table, playerNames(table), notes);
}

/**
 * Say who pays whom. A player with no name is "You", which takes another form of the verb.
 * @param {Debt} transfer @param {string[]} names
 */
function sayWhoPays(transfer, names) {
  const isOwn = names[transfer.payer] === say("page.you");
  return say(isOwn ? "money.you-pay" : "sheet-page.pays", transfer, names);
}
