// A table in play: each view is handed to the game's own module to draw, and its taps are sent.

import { allowsMotion } from "../drawing/animation.js";
import { Stage } from "../drawing/stage.js";
import { preference } from "../storage.js";
import { ActionBar } from "../table/action-bar.js";
import { fairness } from "../table/fairness.js";
import { hasTimeToRead, putOffWelcome, welcomeOnce } from "../table/how-to-play.js";
import { guideFocus, guideFocusAfter } from "../table/keyboard.js";
import { sayOutcome } from "../table/result.js";
import { downloadButton, pastDeals, progress, reviewLink, scoreAndLog } from "../table/score.js";
import { playSound } from "../table/sounds.js";
import { announceEvents, nameTag, showingTime } from "../table/widget.js";
import { html } from "../ui/dom.js";
import {
  announce,
  clearNotice,
  clearReason,
  closeDialogs,
  findDialog,
  hasSidePanel,
  openDialog,
  showError,
  updateDialog,
} from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { Helps } from "./helps.js";
import { Hints } from "./hints.js";
import { Presence } from "./missed-play.js";
import { ResultDialog, WhatNext } from "./pauses.js";
import { WhyDialog } from "./why-not.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Frame, GameTable } from "../game-client/types.js" */
/** @import { TableClient } from "./table-client.js" */

/** @type {Record<string, number>} What the page's own pauses are multiplied by, at each pace. */
const TEMPOS = { slow: 1.3, normal: 1, fast: 0.45, instant: 0 };
const RESULT_DELAY_MS = 2200;
const OPENING_MS = 3000;
const AUTOPLAY_MS = 1100;

export class PlayArea {
  stage = new Stage(() => this.render(null));
  sidePanel = html("aside", { class: "side", tabindex: 0, "aria-label": say("page.score") });
  /** @type {GameTable | undefined} */
  game;
  #presence = new Presence(() => this.render(null));
  #isWelcomed = false;

  /** @param {TableClient} sitting @param {() => void} onRender */
  constructor(sitting, onRender) {
    this.sitting = sitting;
    this.onRender = onRender;
    this.hints = new Hints(sitting, { redraw: () => this.render(null), choose: this.choose });
    this.helps = new Helps(sitting, () => this.render(null));
    this.shelf = html(
      "div",
      { class: "coach-panels" },
      this.helps.element,
      this.hints.card.element,
    );
    this.why = new WhyDialog(sitting);
    this.bar = new ActionBar(this.why.open, this.hints.button);
    this.next = new WhatNext(sitting, { act: this.#act, redraw: () => this.render(null) });
    this.result = new ResultDialog(sitting, this.next);
    hasSidePanel.addEventListener("change", () => this.#renderScore());
  }

  /** @param {Table} table @param {View} view @param {Table | undefined} earlier */
  receive(table, view, earlier) {
    const { game, bar } = this;
    if (!game) return;
    const before = earlier?.view?.match.deal === view.match.deal ? earlier.view : undefined;
    const isNewPrompt = table.prompt?.id !== earlier?.prompt?.id;
    const isOpening = !before && Boolean(game.isOpening?.(view));
    if (!before) {
      this.stage.measure();
      this.stage.clear();
    }
    if (isNewPrompt) {
      clearReason();
      bar.forgetInstruction();
    }
    this.#presence.receive(table, earlier);
    this.hints.follow();
    const heard = before?.history.length ?? (isOpening ? 0 : view.history.length);
    const isTakenBack = before && table.taken_back !== earlier?.taken_back;
    if (isTakenBack) {
      announce(say("page.taken-back"));
      closeDialogs(".past-move");
      this.render(0);
    } else {
      announceEvents(view.history.slice(heard), view, playerNames(table), game.SOUNDS);
      this.render(before || isOpening ? TEMPOS[table.pace] : null);
    }
    bar.tellNews(view, playerNames(table));
    bar.tellOfHints(table);
    this.#renderScore();
    const hasMoved = isNewPrompt || isTakenBack || view.history.length !== before?.history.length;
    if (hasMoved) this.why.follow();

    if (!before || !view.is_over) this.result.close();
    if (view.is_over && !before?.is_over) this.#after(earlier ? RESULT_DELAY_MS : 0, this.#endDeal);
    const opening = isOpening && allowsMotion() ? OPENING_MS : 0;
    if (table.prompt?.due && putOffWelcome(table)) this.#isWelcomed = false;
    if (!view.is_over && (!before || isNewPrompt)) this.#after(opening, this.#welcome);
    if (isNewPrompt) this.#after(opening, this.playIfForced);
    guideFocus(isNewPrompt);
  }

  /** @param {number | null} tempo As the stage takes it. */
  render(tempo) {
    const { game, stage } = this;
    const { table, choice } = this.sitting;
    if (!table?.view || !game || stage.size.width === 0) return;
    const { view } = table;
    const drawn = game.draw({
      view,
      prompt: view.is_over ? null : table.prompt,
      near: table.seat ?? 0,
      size: stage.size,
      choice,
      choose: this.choose,
      act: this.#act,
      askWhy: this.#askWhy,
      explain,
      names: playerNames(table),
      nameTag: (seat, box, details) =>
        nameTag(table, view, seat, box, { ...details, ...this.#presence.onPlate(table, seat) }),
    });
    const frame = this.helps.dress(this.hints.dress(drawn, table, view), table, view, game);
    stage.show(frame.items, tempo);
    stage.classList.remove("sending");
    this.onRender();
    this.result.refresh();
    this.#renderBar(frame, table, view);
  }

  /** @param {Frame} frame @param {Table} table @param {View} view */
  #renderBar(frame, table, view) {
    const { bar } = this;
    const { connected } = this.sitting;
    const prompt = view.is_over ? null : table.prompt;
    const result = { text: say("page.result"), onTap: this.#showResult };
    const buttons = [
      ...(view.is_over ? [result] : (frame.buttons ?? [])),
      ...this.next.buttons(table),
    ];
    bar.offer(connected ? buttons : [], connected ? prompt?.id : undefined);
    bar.countdown.follow(connected ? table : undefined);
    if (!connected) return;
    const news = this.next.news(table);
    // Between a player's own turns, the moves themselves are all that needs saying aloud.
    const how = { warns: frame.warns, isSpoken: prompt !== null || news !== undefined };
    bar.instruct(news ?? frame.instruction ?? usualInstruction(table, view), how);
  }

  /** @param {unknown} picked */
  choose = (picked) => {
    if (this.sitting.openPrompt === undefined) return;
    this.sitting.choice = picked;
    clearNotice();
    guideFocusAfter(() => this.render(1));
    playSound("pick");
  };

  /** Steps that are not yet confirmed are taken back first. */
  undo = () => {
    const earlier = this.game?.stepBack?.(this.sitting.choice);
    if (earlier && this.sitting.openPrompt !== undefined) this.choose(earlier);
    else this.sitting.takeBack().catch(explain);
  };

  playIfForced = () => {
    const { table } = this.sitting;
    if (!table?.prompt || table.view?.is_over) return;
    const { id, actions } = table.prompt;
    if (actions.length > 1 || !preference("autoplay")) return;
    // An automatic lead must not sweep away a trick that is still being read.
    const pause = Math.max(AUTOPLAY_MS, showingTime(table.view));
    this.#after(pause, () => this.sitting.openPrompt === id && this.#act(actions[0]));
  };

  /** @param {string} action */
  #act = async (action) => {
    if (this.sitting.openPrompt === undefined) return;
    clearNotice();
    this.bar.rest();
    this.stage.classList.add("sending");
    // Once the player has moved, these are about another position.
    this.why.close();
    closeDialogs(".missed");
    try {
      await this.sitting.answer(action);
    } catch (error) {
      explain(error);
      this.render(null);
    }
  };

  /** @param {string} action */
  #askWhy = (action) => {
    this.stage.refuseTap();
    this.sitting.check(action).catch(explain);
  };

  #welcome = () => {
    const { table } = this.sitting;
    if (this.#isWelcomed || !this.game || !table?.view || table.seat === null) return;
    if (!hasTimeToRead(table)) return;
    this.#isWelcomed = true;
    welcomeOnce(table, table.view, this.game);
  };

  /** A deal can be over before a newcomer has read how it is played. The result then waits. */
  #endDeal = () => {
    closeDialogs(".missed");
    this.#welcome();
    const reading = findDialog("welcome.popover");
    if (reading) reading.addEventListener("close", this.#showResult);
    else this.#showResult();
  };

  #showResult = () => this.game && this.result.open(this.game);

  /** @param {number} milliseconds At the normal pace. @param {() => void} then */
  #after(milliseconds, then) {
    setTimeout(then, milliseconds * TEMPOS[this.sitting.table?.pace ?? "normal"]);
  }

  /** Beside the table, and in its dialog if that is open. */
  #renderScore() {
    const { table } = this.sitting;
    if (!table?.view) return;
    if (hasSidePanel.matches) this.sidePanel.replaceChildren(...scoreAndLog(table, table.view));
    if (!findDialog("scores")) return;
    const { content, buttons } = scoreInFull(table, table.view);
    updateDialog("scores", content, buttons);
  }
}

/** @param {unknown} reason */
function explain(reason) {
  showError(reason);
  playSound("refusal");
}

/** @param {Table} table @param {View} view */
function usualInstruction(table, view) {
  if (view.is_over) return sayOutcome(table, view);
  if (view.turn !== null && view.turn === table.seat) return "";
  const isAway = view.turn !== null && table.players[view.turn].away;
  const line = isAway ? "presence.bots-turn" : "page.their-turn";
  return say(line, { seat: view.turn }, playerNames(table));
}

/** @param {Table} table @param {View} view */
export function scoreInFull(table, view) {
  const save = downloadButton(table);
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
