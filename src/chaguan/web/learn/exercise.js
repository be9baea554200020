// One thing to do on the real table: a lesson's step, or a puzzle.

import { fetchJson } from "../api/http.js";
import { focusByKey } from "../table/keyboard.js";
import { playSound } from "../table/sounds.js";
import { TableWidget } from "../table/widget.js";
import { html } from "../ui/dom.js";
import { clearNotice, showError } from "../ui/overlays.js";
import { say } from "../words.js";
import { winAndPayments } from "./payments.js";
import { withAnswer, withSpotlight } from "./pointing.js";
import { Teacher } from "./teacher.js";

/** @import { Table } from "../api/types.js" */
/** @import { Frame, GameCoach, GameTable } from "../game-client/types.js" */
/** @import { Button } from "../ui/controls.js" */

/**
 * @typedef {object} Verdict
 * @property {boolean} right
 * @property {string} word
 * @property {string} [heading] In place of the usual one above the word.
 * @property {Table[]} frames
 * @property {boolean} [reckoning]
 */
/**
 * @typedef {object} Problem
 * @property {Table[]} frames The moves that lead to it. The last has the prompt.
 * @property {string} task
 * @property {string[]} [spotlight] What a lesson's task points at. A puzzle has none.
 * @property {string} answerAt The address that gives the right action.
 * @property {(action: string) => Promise<Verdict>} judge It rejects one that is not legal.
 * @property {(wasShown: boolean) => void} onRight
 * @property {Button} next
 */
/** @typedef {"moving" | "asking" | "sending" | "right" | "wrong"} Phase */

const BEFORE_RECKONING_MS = 1400;
const PRIMARY = ".buttons .primary";

export class Exercise {
  teacher = new Teacher();
  reckoning = html("section", { class: "working", hidden: true, tabindex: 0 });
  /** @type {Phase} */
  #phase = "moving";
  /** @type {Problem | undefined} */
  #problem;
  /** @type {string | undefined} The right action, while it is being pointed out. */
  #answer;
  #wasShown = false;
  #hasReckoning = false;
  #isSkipping = false;
  #wake = () => {};

  /** @param {GameTable} game @param {GameCoach} advice */
  constructor(game, advice) {
    this.game = game;
    this.advice = advice;
    this.table = new TableWidget(game, {
      act: this.#act,
      askWhy: this.#askWhy,
      decorate: this.#dress,
    });
    this.reckoning.ariaLabel = say("learn.payments");
  }

  /** @param {Problem} problem Its first position, which waits for `begin`. */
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

  /** The answer is marked and picked up, so that the learner has only to confirm it. */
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
    this.teacher.ask(say("learn.shown", { action: this.advice.describe(action, view).text }));
    this.table.choose(this.advice.choiceFor(action, view, prompt));
    focusByKey(PRIMARY);
  };

  /** @param {Table} frame */
  #reset(frame) {
    this.#answer = undefined;
    this.#hasReckoning = false;
    this.reckoning.hidden = true;
    clearNotice();
    this.teacher.ask(this.#problem?.task ?? "");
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

  /** @param {Problem} problem @param {Verdict} verdict */
  async #playOut(problem, { right, word, heading, frames, reckoning }) {
    if (right) problem.onRight(this.#wasShown);
    this.#answer = undefined;
    this.#isSkipping = false;
    this.#enter("moving");
    for (const [place, frame] of frames.entries()) {
      this.table.show(frame, { follows: !this.#isSkipping });
      if (place < frames.length - 1) await this.#pause();
    }
    if (reckoning) {
      await this.#pause(Math.max(BEFORE_RECKONING_MS, this.table.showingTime));
      this.reckoning.replaceChildren(...winAndPayments(frames[frames.length - 1], this.game));
    }
    this.#hasReckoning = Boolean(reckoning);
    this.reckoning.hidden = !reckoning;
    this.#enter(right ? "right" : "wrong");
    this.teacher.judge(right, word, heading);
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

  /** @returns {Promise<void>} */
  #pause(milliseconds = this.table.showingTime) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.#isSkipping ? 0 : milliseconds);
    });
  }

  #skip = () => {
    this.#isSkipping = true;
    this.#wake();
  };

  /** @param {Frame} frame @returns {Frame} */
  #dress = (frame) => {
    const view = this.table.table?.view;
    const isAsking = this.#phase === "asking" || this.#phase === "sending";
    if (!isAsking || !view) return { items: frame.items, buttons: this.#buttons() };
    if (this.#answer) return withAnswer(frame, this.#answer, this.advice, view);
    const spotlight = this.#problem?.spotlight;
    if (!spotlight || this.table.choice !== undefined) return frame;
    // The table's own first instruction could use a word not yet taught, or give the answer away.
    return { ...withSpotlight(frame, spotlight), instruction: undefined };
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
    const turnOver = () => {
      this.reckoning.hidden = !this.reckoning.hidden;
      this.table.render(null);
    };
    const text = say(this.reckoning.hidden ? "learn.payments" : "learn.table");
    /** @type {Button[]} */
    const others = this.#hasReckoning ? [{ text, kind: "quiet", onTap: turnOver }] : [];
    return this.#problem ? [...others, { ...this.#problem.next, kind: "primary" }] : [];
  }
}
