// The score, the payments behind it, and the log of the deal.

import { html } from "./dom.js";
import { reasonsFor } from "./explanations.js";
import { fairness } from "./fairness.js";
import { nameElement } from "./names.js";
import { openDialog } from "./overlays.js";
import { paymentList } from "./payments.js";
import { levelOf, namesAt } from "./players.js";
import { reviewLink, saveButton } from "./record.js";
import { figure, say, sayEvent, signed } from "./words.js";

/** @import { Table, View } from "./types.js" */

/** @param {Pick<View, "match">} view */
export function whatIsLeft({ match }) {
  return match.is_over ? say("match.over") : say(`match.${match.unit}-left`, { count: match.left });
}

/** @param {Pick<Table, "game" | "options">} table @param {Pick<View, "match">} view */
export function progress({ game, options }, view) {
  const deal = say(`${game}.deal`, view.match);
  if (view.match.unit === "deals") return [say("match.deal-of", { deal, deals: options.deals })];
  return [deal, whatIsLeft(view)];
}

/** @param {Table} table @param {View} view */
function scoreTable(table, view) {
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

/** @param {Table} table @param {View} view @param {number} [from] How many to leave out. */
export function pastDeals(table, { match }, from = 0) {
  /** @param {number} deal */
  const link = (deal) => reviewLink(table, deal, "", say(`${table.game}.deal`, { deal }));
  const rows = match.past_scores.map((scores, place) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, link(place + 1)),
      ...scores.map((score) => html("td", {}, signed(score))),
    ),
  );
  const names = namesAt(table);
  const head = names.map((name) => html("th", { scope: "col" }, nameElement(name, names)));
  return html(
    "table",
    { class: "score past" },
    html("thead", {}, html("tr", {}, html("td"), ...head)),
    html("tbody", {}, ...rows.slice(from)),
  );
}

/** @param {Table} table The deal's events in words, the latest first. */
export function logOf(table) {
  const names = namesAt(table);
  const events = [...(table.view?.history ?? [])].reverse();
  const lines = events.map((event) => {
    const reasons = reasonsFor(event, names).map((reason) => html("small", {}, reason));
    return html("li", {}, sayEvent(event, names), ...reasons);
  });
  return html("ol", { class: "log" }, ...lines);
}

/** @param {Table} table @param {View} view */
export function scoreAndLog(table, view) {
  const count = table.taken_back;
  return [
    scoreTable(table, view),
    paymentList(view.payments, namesAt(table)),
    html("h2", {}, say("page.log")),
    ...(count ? [html("p", {}, say("page.take-backs", { count }))] : []),
    logOf(table),
  ];
}

/** @param {Table} table @param {View} view */
export function scoreInFull(table, view) {
  const save = saveButton(table);
  const standing = html("p", {}, progress(table, view).join(" · "));
  const [score, payments, ...log] = scoreAndLog(table, view);
  const hasPast = view.match.past_scores.length > 0;
  const past = hasPast ? [html("h2", {}, say("score.past")), pastDeals(table, view)] : [];
  const content = [standing, score, payments, ...past, fairness(table), ...log];
  const review = reviewLink(table, view.match.past_scores.length, "button", say("review.open"));
  return { content, buttons: hasPast ? [review, save] : [save] };
}

/** @param {Table} table @param {View} view */
export function openScore(table, view) {
  const { content, buttons } = scoreInFull(table, view);
  openDialog("scores", say("page.score"), content, buttons);
}
