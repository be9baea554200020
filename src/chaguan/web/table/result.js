// The dialog at the end of a deal: every hand, each payment, and what comes next.

import { Countdown } from "./countdown.js";
import { html } from "./dom.js";
import { reasonsFor } from "./explanations.js";
import { fairness } from "./fairness.js";
import { icon } from "./icons.js";
import { nameElement } from "./names.js";
import { buttonFor, openDialog } from "./overlays.js";
import { paymentList } from "./payments.js";
import { canTalk, openPhrases } from "./phrases.js";
import { namesAt } from "./players.js";
import { reviewLink, saveButton } from "./record.js";
import { whatIsLeft } from "./score.js";
import { figure, say, sayEvent, signed } from "./words.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { GameTable, Table, View } from "./types.js" */
/** @import { WhatNext } from "./what-next.js" */

/** @param {Table} table @param {View} view */
export function verdict(table, view) {
  const names = namesAt(table);
  const { is_over, winners } = view.match;
  if (is_over) {
    if (winners.length === names.length) return say("match.tied");
    return say(winners.length === 1 ? "match.won" : "match.shared", { seats: winners }, names);
  }
  return verdictOfDeal(table, view);
}

/** @param {Table} table @param {View} view */
export function verdictOfDeal(table, { winner }) {
  return say(winner === null ? "page.no-winner" : "page.winner", { seat: winner }, namesAt(table));
}

/** @param {Table} table @param {View} view @param {GameTable} game How the deal ended. */
export function reckoningOf(table, view, game) {
  const names = namesAt(table);
  const ending = view.history
    .slice(-1)
    .flatMap((last) => [sayEvent(last, names), ...reasonsFor(last, names)])
    .map((words) => html("p", {}, words));
  const reckoning = [game.winDetails?.(view), paymentList(view.payments, names), fairness(table)];
  return [
    html("div", { class: "ending" }, ...ending, game.decidingPlay?.(view, names)),
    finalHands(table, view, game),
    html("div", { class: "reckoning" }, ...reckoning),
  ];
}

export class ResultDialog {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #news = html("p", { class: "others" });
  #countdown = new Countdown({ warns: false });
  #button = html("button", { class: "button primary", type: "button", autofocus: true });

  /** @param {Sitting} sitting @param {WhatNext} next */
  constructor(sitting, next) {
    this.sitting = sitting;
    this.next = next;
  }

  /** @param {GameTable} game */
  open(game) {
    const { table } = this.sitting;
    if (!table?.view?.is_over || this.#dialog?.open) return;
    const { view } = table;
    const content = [view.match.is_over && podium(table, view), ...reckoningOf(table, view, game)];
    const beside = view.match.is_over
      ? saveButton(table)
      : html("p", { class: "goes-on" }, goesOn(view));
    this.refresh();
    const footer = [this.#news, beside, this.#countdown.element, this.#button];
    this.#dialog = openDialog("result", verdict(table, view), content, footer);
    const title = this.#dialog.querySelector("h2");
    const words = [icon("review"), html("span", {}, say("review.open"))];
    title?.after(reviewLink(table, view.match.deal, "button tool to-review", ...words));
    if (!canTalk(table)) return;
    const onTap = () => openPhrases(this.sitting);
    const talk = buttonFor({ text: say("talk.say"), symbol: "talk", kind: "tool", onTap });
    title?.after(talk);
  }

  /** Its foot follows the table: others get ready, or offer a rematch. */
  refresh() {
    const { table, connected } = this.sitting;
    const isOver = table?.view?.is_over;
    this.#countdown.follow(isOver ? table : undefined);
    if (!isOver) return;
    this.#news.textContent = connected ? (this.next.news(table) ?? "") : say("page.reconnecting");
    const [button] = this.next.buttons(table);
    this.#button.hidden = !button;
    this.#button.textContent = button?.text ?? "";
    this.#button.onclick = button?.onTap ?? null;
  }

  close() {
    this.#dialog?.close();
  }
}

/** @param {View} view */
function goesOn(view) {
  const isARace = ["wins", "tokens"].includes(view.match.unit);
  return say(isARace ? "page.leader-has" : "match.goes-on", { left: whatIsLeft(view) });
}

/** @param {Table} table @param {View} view @param {GameTable} game The winner's comes first. */
function finalHands(table, view, game) {
  const names = namesAt(table);
  const rows = names.map((name, seat) =>
    html(
      "li",
      { class: seat === view.winner && "winner", "data-seat": seat },
      nameElement(name, names),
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
      nameElement(names[seat], names),
      html("strong", {}, result),
    );
  });
  return html("ol", { class: "podium" }, ...steps);
}
