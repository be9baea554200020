// The score, the payments behind it, the log of the deal, and the links to a match's record.

import { callApi } from "../api/http.js";
import { loadOnDemand } from "../loader/lazy.js";
import { pathFromRoom } from "../room/links.js";
import { loadSeat } from "../storage.js";
import { html } from "../ui/dom.js";
import { showError } from "../ui/overlays.js";
import { isAmongFriends, nameElement, playerNames, sayBotLevel } from "../ui/player-names.js";
import { formatNumber, formatSigned, say, sayEvent, sayEventReasons } from "../words.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Attributes, Child } from "../ui/dom.js" */

/** @typedef {{id: string, room?: object | null}} Recorded A table whose record can be saved. */

/** @param {Pick<View, "match">} view */
export function sayWhatIsLeft({ match }) {
  return match.is_over ? say("match.over") : say(`match.${match.unit}-left`, { count: match.left });
}

/** @param {Pick<Table, "game" | "options">} table @param {Pick<View, "match">} view */
export function progress({ game, options }, view) {
  const deal = say(`${game}.deal`, view.match);
  if (view.match.unit === "deals") return [say("match.deal-of", { deal, deals: options.deals })];
  return [deal, sayWhatIsLeft(view)];
}

/** @param {Table} table @param {View} view */
function scoreTable(table, view) {
  const headings = ["player", "wins", "this-deal", "total"];
  const rows = playerNames(table).map((name, seat) => [
    html(
      "th",
      { scope: "row" },
      html("bdi", {}, name),
      html("small", {}, sayBotLevel(table, seat)),
    ),
    html("td", {}, String(view.match.wins[seat])),
    html("td", {}, formatSigned(view.scores[seat])),
    html("td", { class: "total" }, formatNumber(view.totals[seat])),
  ]);
  const head = headings.map((heading) => html("th", { scope: "col" }, say(`score.${heading}`)));
  return tableOf("score", head, rows);
}

/** @param {string} classes @param {Element[]} head @param {Element[][]} rows */
function tableOf(classes, head, rows) {
  const [top, ...rest] = [head, ...rows].map((cells) => html("tr", {}, ...cells));
  return html("table", { class: classes }, html("thead", {}, top), html("tbody", {}, ...rest));
}

/**
 * Return a table of the finished deals' scores, without the first `from` of them.
 * @param {Table} table @param {View} view @param {number} [from]
 */
export function pastDeals(table, { match }, from = 0) {
  /** @param {number} deal */
  const link = (deal) => reviewLink(table, deal, "", say(`${table.game}.deal`, { deal }));
  const rows = match.past_scores.map((scores, place) => [
    html("th", { scope: "row" }, link(place + 1)),
    ...scores.map((score) => html("td", {}, formatSigned(score))),
  ]);
  const names = playerNames(table);
  const head = names.map((name) => html("th", { scope: "col" }, nameElement(name, names)));
  return tableOf("score past", [html("td"), ...head], rows.slice(from));
}

/** List the deal's events in words, the latest first. @param {Table} table */
export function eventLog(table) {
  const names = playerNames(table);
  const events = [...(table.view?.history ?? [])].reverse();
  const lines = events.map((event) => {
    const reasons = sayEventReasons(event, names).map((reason) => html("small", {}, reason));
    return html("li", {}, sayEvent(event, names), ...reasons);
  });
  return html("ol", { class: "log" }, ...lines);
}

/** @param {Table} table @param {View} view */
export function scoreAndLog(table, view) {
  const count = table.taken_back;
  return [
    scoreTable(table, view),
    paymentList(view.payments, playerNames(table)),
    html("h2", {}, say("page.log")),
    ...(count ? [html("p", {}, say("page.take-backs", { count }))] : []),
    eventLog(table),
  ];
}

/** @param {import("../api/types.js").Payment[]} payments @param {string[]} names */
export function paymentList(payments, names) {
  const rows = payments.map((payment) => {
    const who = say(payment.payer === null ? "payment.gained" : "payment.paid", payment, names);
    const working = payment.working.map((step) => sayEvent(step, names));
    const amount = html("strong", {}, String(payment.amount));
    const steps = html("small", {}, working.join(say("list-separator")));
    return html("li", {}, html("span", {}, who), amount, steps);
  });
  return html("ul", { class: "payments" }, ...rows);
}

/**
 * Return a link to a deal's review. While friends or a clock are waiting, it opens in a new tab, so
 * that the table stays open. Otherwise the table only pauses.
 * @param {Table} table @param {number} deal @param {string} classes @param {Child[]} words
 */
export function reviewLink(table, deal, classes, ...words) {
  const { id, seat, status, players, turn_seconds, room } = table;
  const mustStay = isAmongFriends(players) || (status === "playing" && turn_seconds !== null);
  const path = `/review/${id}?deal=${deal}${seat === null ? "" : `&seat=${seat}`}`;
  const href = pathFromRoom(room?.id, path);
  return html("a", { class: classes, href, target: mustStay && "_blank" }, ...words);
}

/** @param {Recorded} table */
export function downloadButton(table) {
  return downloadLink(table, { class: "button" }, say("page.save-record"));
}

/**
 * Return a link to a table's record. It has a real address, since a chat app's browser saves no
 * `blob:`. But a room's record needs a token, which only a script can send.
 * @param {Recorded} table @param {Attributes} attributes @param {Child} content
 */
export function downloadLink({ id, room }, attributes, content) {
  const href = `/review/${id}/record`;
  /** @param {Event} event */
  const saveWithToken = async (event) => {
    event.preventDefault();
    const { saveFile } = await loadOnDemand(import("../api/save-file.js"));
    await saveFile(href, loadSeat(id)?.token);
  };
  // A browser does not say why a download has failed, so the page also fetches the table.
  /** @param {Event} event */
  const click = (event) =>
    (room ? saveWithToken(event) : callApi(`/tables/${id}`)).catch(showError);
  return html("a", { ...attributes, href, download: true, click }, content);
}
