// A problem to solve on the real table: a lesson's step, or a puzzle.

import { fetchJson } from "../api/http.js";
import { focusByKey } from "../table/keyboard.js";
import { paymentList } from "../table/score.js";
import { playSound } from "../table/sounds.js";
import { TableWidget } from "../table/widget.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, clearNotice, showError } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say, withEmphasis } from "../words.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Frame, GameCoach, GameTable } from "../game-client/types.js" */
/** @import { Button } from "../ui/controls.js" */
/**
 * @typedef {object} Verdict The server's answer to an action.
 * @property {boolean} right
 * @property {string} word The explanation.
 * @property {string} [heading] Replaces the usual heading above the explanation.
 * @property {Table[]} frames
 * @property {boolean} [show_payments] Whether to show the payments afterwards.
 */
/**
 * @typedef {object} Problem
 * @property {Table[]} frames The moves that lead to it. The last has the prompt.
 * @property {string} task
 * @property {string[]} [spotlight] What a lesson's task points at. A puzzle has none.
 * @property {string} answerAt The address that gives the right action.
 * @property {(action: string) => Promise<Verdict>} judge Rejects an action that is not legal.
 * @property {(wasShown: boolean) => void} onRight
 * @property {Button} next
 */
/** @typedef {"moving" | "asking" | "sending" | "right" | "wrong"} Phase */

const BEFORE_PAYMENTS_MS = 1400;
const PRIMARY = ".buttons .primary";

/** Runs one problem at a time: it plays the moves that lead to it, asks, and shows the verdict. */
export class Exercise {
  taskCard = new TaskCard();
  paymentsCard = html("section", { class: "payments-card", hidden: true, tabindex: 0 });
  /** @type {Phase} */
  #phase = "moving";
  /** @type {Problem | undefined} */
  #problem;
  /** @type {string | undefined} The right action, while it is being pointed out. */
  #answer;
  #wasShown = false;
  #hasPayments = false;
  #isSkipping = false;
  #wake = () => {};

  /** @param {GameTable} game @param {GameCoach} coach */
  constructor(game, coach) {
    this.game = game;
    this.coach = coach;
    const handlers = { act: this.#act, askWhy: this.#askWhy, decorate: this.#decorate };
    this.table = new TableWidget(game, handlers);
    this.paymentsCard.ariaLabel = say("learn.payments");
  }

  /** Show a problem's first position, and wait for `begin`. @param {Problem} problem */
  set(problem) {
    this.#problem = problem;
    this.#wasShown = false;
    this.#reset({ ...problem.frames[0], prompt: null });
  }

  async begin() {
    if (!this.#problem) return;
    const { frames } = this.#problem;
    this.#isSkipping = false;
    for (const frame of frames.slice(1)) {
      await this.#pause();
      if (!frame.prompt) this.table.show(frame, { follows: !this.#isSkipping });
    }
    this.#ask();
  }

  /** Mark and pick up the answer, so that the learner has only to confirm it. */
  showAnswer = async () => {
    const problem = this.#problem;
    const wasAsked = this.#phase === "asking" || this.#phase === "wrong";
    if (this.#phase === "moving") this.#skip();
    if (!problem || !wasAsked) return;
    const answer = await fetchJson(problem.answerAt).catch(showError);
    const action = answer?.action;
    if (!action || problem !== this.#problem) return;
    if (this.#phase === "wrong") this.#tryAgain();
    const { view, prompt } = this.table.table ?? {};
    if (this.#phase !== "asking" || !view || !prompt) return;
    this.#answer = action;
    this.#wasShown = true;
    this.taskCard.ask(say("learn.shown", { action: this.coach.describe(action, view).text }));
    this.table.choose(this.coach.choiceFor(action, view, prompt));
    focusByKey(PRIMARY);
  };

  /** @param {Table} frame */
  #reset(frame) {
    this.#answer = undefined;
    this.#hasPayments = false;
    this.paymentsCard.hidden = true;
    clearNotice();
    this.taskCard.ask(this.#problem?.task ?? "");
    this.#enter("moving");
    this.table.show(frame);
    this.table.bar.rest();
  }

  #ask() {
    const posed = this.#problem?.frames.at(-1);
    this.#enter("asking");
    if (posed) this.table.show(posed, { follows: true });
  }

  #tryAgain = () => {
    const posed = this.#problem?.frames.at(-1);
    if (posed) this.#reset(posed);
    this.#ask();
  };

  /** @param {string} action */
  #act = async (action) => {
    const problem = this.#problem;
    if (!problem || this.#phase !== "asking") return;
    clearNotice();
    this.#enter("sending");
    this.table.bar.rest();
    try {
      await this.#playOut(problem, await problem.judge(action));
    } catch (error) {
      showError(error);
      this.#enter("asking");
      this.table.render(null);
    }
  };

  /**
   * Play the moves that follow an action, and then show its verdict.
   * @param {Problem} problem @param {Verdict} verdict
   */
  async #playOut(problem, { right, word, heading, frames, show_payments: showPayments }) {
    if (right) problem.onRight(this.#wasShown);
    this.#answer = undefined;
    this.#isSkipping = false;
    this.#enter("moving");
    for (const [index, frame] of frames.entries()) {
      this.table.show(frame, { follows: !this.#isSkipping });
      if (index < frames.length - 1) await this.#pause();
    }
    if (showPayments) {
      await this.#pause(Math.max(BEFORE_PAYMENTS_MS, this.table.eventDuration));
      this.paymentsCard.replaceChildren(...winAndPayments(frames[frames.length - 1], this.game));
    }
    this.#hasPayments = Boolean(showPayments);
    this.paymentsCard.hidden = !showPayments;
    this.#enter(right ? "right" : "wrong");
    this.taskCard.showVerdict(right, word, heading);
    // A tap that was meant for Skip must not land on the button that has taken its place.
    this.table.bar.rest();
    this.table.render(null);
    playSound(right ? "word" : "refusal");
    focusByKey(PRIMARY);
  }

  /** @param {string} action */
  #askWhy = (action) => {
    if (this.#phase !== "asking") return;
    this.#problem?.judge(action).catch((reason) => {
      showError(reason);
      playSound("refusal");
    });
  };

  /** @param {Phase} phase */
  #enter(phase) {
    this.#phase = phase;
    document.body.dataset.phase = phase;
  }

  /** Wait, unless Skip is tapped. @returns {Promise<void>} */
  #pause(milliseconds = this.table.eventDuration) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.#isSkipping ? 0 : milliseconds);
    });
  }

  #skip = () => {
    this.#isSkipping = true;
    this.#wake();
  };

  /** Add this phase's marks and buttons. @param {Frame} frame @returns {Frame} */
  #decorate = (frame) => {
    const view = this.table.table?.view;
    const isAsking = this.#phase === "asking" || this.#phase === "sending";
    if (!isAsking || !view) return { items: frame.items, buttons: this.#buttons() };
    if (this.#answer) return withAnswer(frame, this.#answer, this.coach, view);
    const spotlight = this.#problem?.spotlight;
    if (!spotlight || this.table.choice !== undefined) return frame;
    // The table's own first instruction could use a word not yet taught, or give the answer away.
    return { ...withHighlights(frame, spotlight), instruction: undefined };
  };

  /** @returns {Button[]} */
  #buttons() {
    if (this.#phase === "moving") {
      return [{ text: say("learn.skip"), kind: "quiet", onTap: this.#skip }];
    }
    if (this.#phase === "wrong") {
      return [
        { text: say("learn.show-me"), onTap: this.showAnswer },
        { text: say("learn.try-again"), kind: "primary", onTap: this.#tryAgain },
      ];
    }
    const togglePayments = () => {
      this.paymentsCard.hidden = !this.paymentsCard.hidden;
      this.table.render(null);
    };
    const text = say(this.paymentsCard.hidden ? "learn.payments" : "learn.table");
    /** @type {Button[]} */
    const others = this.#hasPayments ? [{ text, kind: "quiet", onTap: togglePayments }] : [];
    return this.#problem ? [...others, { ...this.#problem.next, kind: "primary" }] : [];
  }
}

/** The card beside the table, which shows the task and then the verdict. */
class TaskCard {
  element = html("section", {
    class: "task-card",
    tabindex: 0,
    "aria-label": say("learn.teacher"),
  });

  /** @param {string} task */
  ask(task) {
    this.#show("asking", task);
    announce(task.replaceAll("**", ""));
  }

  /** @param {boolean} isRight @param {string} word @param {string} verdict */
  showVerdict(isRight, word, verdict = say(isRight ? "learn.right" : "learn.wrong")) {
    const symbol = icon(isRight ? "tick" : "again");
    const sign = html("span", { class: "verdict-label" }, symbol, verdict);
    this.#show(isRight ? "right" : "wrong", word, sign);
    announce(`${verdict} ${word.replaceAll("**", "")}`);
  }

  /** @param {string} state @param {string} words @param {Element} [sign] */
  #show(state, words, sign) {
    this.element.dataset.state = state;
    this.element.replaceChildren(html("p", {}, sign, ...withEmphasis(words)));
    this.element.scrollTop = 0;
  }
}

/** @param {Frame} frame @param {string[]} names The player's own pieces, or the keys of items. */
function withHighlights(frame, names) {
  const items = frame.items.map((item) => {
    const isMeant = names.includes(item.key) || (item.onTap && names.includes(item.twin ?? ""));
    return isMeant ? { ...item, marks: { ...item.marks, highlighted: true } } : item;
  });
  return { ...frame, items };
}

/**
 * Mark the pieces and the button of the right action.
 * @param {Frame} frame @param {string} action @param {GameCoach} coach @param {View} view
 * @returns {Frame}
 */
function withAnswer(frame, action, coach, view) {
  const keys = coach.keysOf(action, view);
  const items = frame.items.map((item) =>
    keys.includes(item.key) ? { ...item, marks: { ...item.marks, advised: true } } : item,
  );
  const hasButton = frame.buttons?.some((button) => button.action === action);
  const buttons = hasButton
    ? frame.buttons?.map((each) => primaryIfFor(action, each))
    : frame.buttons;
  return { ...frame, items: [...items, ...(coach.trace?.(action, view, items) ?? [])], buttons };
}

/** @param {string} action @param {Button} button @returns {Button} */
function primaryIfFor(action, button) {
  if (button.action === action) return { ...button, kind: "primary" };
  return button.kind === "primary" ? { ...button, kind: undefined } : button;
}

/** Draw the winner's hand and each payment. @param {Table} table @param {GameTable} game */
function winAndPayments(table, game) {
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
