// What is offered while play is paused: going on without absent players, the next deal or a
// rematch, in the action bar and in the result's dialog.

import { isRefusal } from "../api/http.js";
import { sitDown } from "../api/rooms.js";
import { goTo } from "../host.js";
import { backToRoom, pathFromRoom } from "../room/links.js";
import { loadSeat } from "../storage.js";
import { Countdown } from "../table/action-bar.js";
import { tableDebts } from "../table/debts.js";
import { dealSummary, podium, sayOutcome } from "../table/result.js";
import { downloadButton, reviewLink, sayWhatIsLeft } from "../table/score.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog, showError } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { offerHandOver, seatsToHandOver } from "./hand-overs.js";
import { goToRematch, hasSeatFor, seatBefore, waitUntilBegun } from "./open-table.js";
import { canTalk, openPhrases } from "./phrases.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { GameTable } from "../game-client/types.js" */
/** @import { Button } from "../ui/controls.js" */
/** @import { TableClient } from "./table-client.js" */

/** The buttons and the status line for a table that waits. */
export class PauseActions {
  /** Whether the rematch has begun without this player. */
  #isTooLate = false;
  #isAsking = false;

  /** @param {TableClient} client @param {() => void} nextDeal @param {() => void} redraw */
  constructor(client, nextDeal, redraw) {
    this.client = client;
    this.nextDeal = nextDeal;
    this.redraw = redraw;
  }

  /** Withdraw the offer of a rematch once it has no free seat. @param {string} rematch */
  async watchOffer(rematch) {
    const begun = await waitUntilBegun(rematch);
    if (!begun) return;
    const before = seatBefore(begun);
    this.#isTooLate = before !== null && !hasSeatFor(begun, before) && !loadSeat(rematch);
    this.redraw();
  }

  /** @param {Table} table @returns {Button[]} */
  buttons(table) {
    /** @param {string} text @param {() => void} onTap @returns {Button[]} */
    const only = (text, onTap) => [{ text, kind: "primary", onTap }];
    if (table.prompt && !table.view?.is_over) return [];
    if (table.prompt) return only(say(`${table.game}.next-deal`), this.nextDeal);
    if (table.seat !== null && awaitedSeats(table).length > 0) {
      const onTap = () => this.client.call("go-on", {}).catch(showError);
      const goOn = { text: say("presence.go-on"), onTap };
      const handOver = { text: say("hand-over.open"), onTap: () => offerHandOver(this.client) };
      return seatsToHandOver(table).length > 0 ? [goOn, handOver] : [goOn];
    }
    const { id, room } = table;
    if (room && isOnAnotherDevice(table)) {
      return [
        { text: say("hand-over.take-back"), onTap: () => sitDown(room.id, id).catch(showError) },
      ];
    }
    if (table.status !== "over") return [];
    if (table.seat === null || this.#isTooLate) {
      const watch = () => goTo(pathFromRoom(room?.id, `/t/${table.rematch}`));
      return table.rematch ? only(say("rematch.watch"), watch) : [];
    }
    const rematch = () => this.#rematch(table);
    if (!table.rematch || this.#isAsking) return only(say("page.rematch"), rematch);
    return only(say(loadSeat(table.rematch) ? "rematch.go" : "rematch.accept"), rematch);
  }

  /** Say what the others are doing, if there is anything to tell. @param {Table} table */
  sayStatus(table) {
    if (isOnAnotherDevice(table)) return say("hand-over.elsewhere");
    if (table.paused && table.status === "playing") return say("presence.paused");
    const seats = awaitedSeats(table);
    // A player's own turn can be taken meanwhile, and needs its instruction.
    const isOwnTurn = table.prompt && !table.view?.is_over;
    if (seats.length > 0 && !isOwnTurn)
      return say("presence.awaited", { seats }, playerNames(table));
    if (!table.rematch || this.#isAsking || loadSeat(table.rematch)) return sayWaitingFor(table);
    if (this.#isTooLate) return say("rematch.too-late");
    return say(table.seat === null ? "rematch.going-on" : "rematch.on-offer");
  }

  /** @param {Table} table */
  async #rematch(table) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      await goToRematch(table);
    } catch (error) {
      this.#isTooLate = isRefusal(error, "server.table-full");
      if (!this.#isTooLate) showError(error);
    }
    this.#isAsking = false;
    this.redraw();
  }
}

/** The dialog at the end of a deal. */
export class ResultDialog {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #status = html("p", { class: "table-status" });
  #countdown = new Countdown({ warns: false });
  #button = html("button", { class: "button primary", type: "button", autofocus: true });

  /** @param {TableClient} client @param {PauseActions} pause */
  constructor(client, pause) {
    this.client = client;
    this.pause = pause;
  }

  /** @param {GameTable} game */
  open(game) {
    const { table } = this.client;
    if (!table?.view?.is_over || this.#dialog?.open) return;
    const { view } = table;
    const ending = view.match.is_over ? [podium(table, view), tableDebts(table)] : [];
    const content = [...ending, ...dealSummary(table, view, game)];
    const wayOut = (table.room && backToRoom(table.room)) ?? downloadButton(table);
    const beside = view.match.is_over
      ? wayOut
      : html("p", { class: "match-status" }, sayMatchStatus(view));
    this.refresh();
    const footer = [this.#status, beside, this.#countdown.element, this.#button];
    this.#dialog = openDialog("result", sayOutcome(table, view), content, footer);
    const title = this.#dialog.querySelector("h2");
    const words = [icon("review"), html("span", {}, say("review.open"))];
    title?.after(reviewLink(table, view.match.deal, "button tool to-review", ...words));
    if (!canTalk(table)) return;
    const onTap = () => openPhrases(this.client);
    const talk = buttonFor({ text: say("talk.say"), symbol: "talk", kind: "tool", onTap });
    title?.after(talk);
  }

  /** Update the footer, as others get ready or offer a rematch. */
  refresh() {
    const { table, connected } = this.client;
    const isOver = table?.view?.is_over;
    this.#countdown.follow(isOver ? table : undefined);
    if (!isOver) return;
    this.#status.textContent = connected
      ? (this.pause.sayStatus(table) ?? "")
      : say("page.reconnecting");
    const [button] = this.pause.buttons(table);
    this.#button.hidden = !button;
    this.#button.textContent = button?.text ?? "";
    this.#button.onclick = button?.onTap ?? null;
  }

  close() {
    this.#dialog?.close();
  }
}

/** @param {View} view */
function sayMatchStatus(view) {
  const isARace = ["wins", "tokens"].includes(view.match.unit);
  return say(isARace ? "page.leader-has" : "match.goes-on", { left: sayWhatIsLeft(view) });
}

/** Return whether a member only watches, since their seat was handed over. @param {Table} table */
function isOnAnotherDevice({ seat, room, status }) {
  return status === "playing" && seat === null && room !== null && room.own_seat !== null;
}

/** Return the seats that are away, and that the table waits for. @param {Table} table */
function awaitedSeats({ players }) {
  return [...players.keys()].filter((seat) => players[seat].awaited);
}

/** Say who is not ready, once somebody has asked for the next deal. @param {Table} table */
function sayWaitingFor(table) {
  const { status, view, prompt, players } = table;
  if (status !== "playing" || !view?.is_over) return undefined;
  const seats = players.flatMap(({ kind, away, ready }, seat) =>
    kind === "human" && !away && !ready && seat !== table.seat ? [seat] : [],
  );
  if (prompt) {
    const isLast = seats.length === 0 && players.some(({ ready }) => ready);
    return isLast ? say("presence.waiting-for-you") : undefined;
  }
  return seats.length ? say("presence.waiting-for", { seats }, playerNames(table)) : undefined;
}
