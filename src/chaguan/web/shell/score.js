// The score, the payments behind it, and the log of the deal.

import { html } from "./dom.js";
import { levelOf, namesAt } from "./players.js";
import { figure, say, sayEvent, signed } from "./words.js";

/** @import { Table, View } from "./types.js" */

/** @param {View} view */
export function whatIsLeft({ match }) {
  return match.is_over ? say("match.over") : say(`match.${match.unit}-left`, { count: match.left });
}

/** @param {Table} table @param {View} view */
export function progress({ game, options }, view) {
  const deal = say(`${game}.deal`, view.match);
  if (view.match.unit === "deals") return say("match.deal-of", { deal, deals: options.deals });
  return `${deal} · ${whatIsLeft(view)}`;
}

/** @param {Table} table @param {View} view */
export function scoreTable(table, view) {
  const headings = ["player", "wins", "this-deal", "total"];
  const rows = namesAt(table).map((name, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, name), html("small", {}, levelOf(table, seat))),
      html("td", {}, String(view.match.wins[seat])),
      html("td", {}, signed(view.scores[seat])),
      html("td", { class: "total" }, figure(view.totals[seat])),
    ),
  );
  const head = headings.map((heading) => html("th", { scope: "col" }, say(`score.${heading}`)));
  return html(
    "table",
    { class: "score" },
    html("thead", {}, html("tr", {}, ...head)),
    html("tbody", {}, ...rows),
  );
}

/** @param {Table} table @param {View} view */
export function paymentList(table, view) {
  const names = namesAt(table);
  const lines = view.payments.map((payment) => {
    const who = say(payment.payer === null ? "payment.gained" : "payment.paid", payment, names);
    const working = payment.working.map((line) => sayEvent(line, names));
    return html(
      "li",
      {},
      html("span", {}, who),
      html("strong", {}, String(payment.amount)),
      html("small", {}, working.join(say("list-separator"))),
    );
  });
  return html("ul", { class: "payments" }, ...lines);
}

/** @param {Table} table @param {View} view */
export function scoreAndLog(table, view) {
  const names = namesAt(table);
  const lines = view.history.map((event) => html("li", {}, sayEvent(event, names)));
  return [
    scoreTable(table, view),
    paymentList(table, view),
    html("h3", {}, say("page.log")),
    html("ol", { class: "log" }, ...lines.reverse()),
  ];
}
