// The faan calculator, for its own page and for a score sheet's dialog.

import { fetchJson, isRefusal } from "../../../../web/api/http.js";
import { preference } from "../../../../web/storage.js";
import { html } from "../../../../web/ui/dom.js";
import { say } from "../../../../web/words.js";
import { answerButton, remark, tooSmallAnswer, waitsAnswer, winAnswer } from "./answer.js";
import { palette, rarerWays, tray, usualWays } from "./controls.js";
import { applyTap, EMPTY, resultOf, tilesOf, toRequest } from "./hand.js";

/** @import { Hand, Mode, Reply, Result } from "./hand.js" */
/**
 * @typedef {object} Config
 * @property {Record<string, any>} options All of the game's options.
 * @property {string} [roundWind] A sheet's round wind, which cannot be changed here.
 * @property {(result: Result) => void} [onResult] Sends a win to a sheet, if there is one.
 */

const EXAMPLE = "[555z] (7777m) 1f 123456m22z";
const MAX_LETTERS = 200;
const MAX_UNDOS = 100;

/** Holds the hand and its undo history, and asks the server about it after each change. */
export class Calculator {
  /** @type {Hand[]} */
  #history = [];
  /** @type {Mode} */
  #mode = "tile";
  /** @type {Config} */
  #config = { options: {} };
  /** @type {Promise<Reply | undefined> | undefined} The answer to the hand as it stands. */
  #request;
  /** @type {Reply | undefined} Unset from each change until its answer comes. */
  #reply;
  /** @type {string[][]} The groups of the latest complete hand. */
  #groups = [];
  /** @type {number | undefined} How many tiles the latest hand had, if they filled it. */
  #fullSize;
  /** @type {string | undefined} What was typed, until the server has made a hand of it. */
  #unparsed;
  #isTyping = false;

  #tray = tray((change) => this.#change(change(this.hand)));
  #usual = usualWays((change) => this.#changeWays(change));
  #rarer = rarerWays((change) => this.#changeWays(change));
  #palette = palette({
    onMode: (mode) => this.#toggleMode(mode),
    onTile: (name) => this.#change(applyTap(this.hand, this.#mode, name)),
    onUndo: () => this.#undo(),
    onClear: () => this.#clear(),
  });
  #answer = html("section", {
    class: "faan-answer",
    tabindex: 0,
    "aria-label": say("faan.answer"),
    "aria-live": "polite",
  });
  #typed = html("input", {
    maxlength: MAX_LETTERS,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    input: () => this.#ask(this.#typed.value),
  });

  /**
   * Build the calculator. It asks the server nothing until `set` gives it its rules.
   * @param {Hand} hand
   * @param {{fields?: Element[], onHand?: (hand: Hand) => void}} [page] Its fields go under More.
   */
  constructor(hand, { fields = [], onHand } = {}) {
    this.hand = hand;
    this.onHand = onHand;
    const click = () => {
      const isMore = this.element.classList.toggle("with-more");
      toggle.textContent = say(isMore ? "faan.back" : "faan.more");
    };
    const toggle = html(
      "button",
      { class: "faan-toggle", type: "button", click },
      say("faan.more"),
    );
    this.element = html(
      "div",
      { class: preference("labels") ? "faan labelled" : "faan" },
      this.#answer,
      this.#tray.element,
      html("div", { class: "faan-ways" }, ...this.#usual.elements, toggle),
      this.#palette.element,
      this.#morePanel(fields),
    );
  }

  /** @param {Config} config */
  set(config) {
    this.#config = config;
    this.#ask(this.#unparsed);
  }

  get #hasFaan() {
    return "min_faan" in this.#config.options;
  }

  /** @param {Element[]} fields */
  #morePanel(fields) {
    const about = html("small", {}, say("faan.typed-about", { example: EXAMPLE }));
    /** @param {Event} event Enter puts a phone's keyboard away. */
    const submit = (event) => {
      event.preventDefault();
      this.#answer.focus();
    };
    const label = html("label", { class: "field" }, say("faan.typed"), this.#typed, about);
    const typing = html("form", { submit }, label);
    const rules = fields.length > 0 && html("div", { class: "faan-rules" }, ...fields);
    return html("div", { class: "faan-more" }, this.#rarer.element, rules, typing);
  }

  /** @param {Mode} mode */
  #toggleMode(mode) {
    this.#mode = mode === this.#mode ? "tile" : mode;
    this.#show();
  }

  /** @param {Partial<Hand>} change */
  #change(change) {
    this.#setHand({ ...this.hand, ...change });
    this.#mode = "tile";
    this.#ask();
  }

  /** @param {Partial<Hand>} change */
  #changeWays(change) {
    this.#setHand({ ...this.hand, ...change });
    this.#ask(this.#unparsed);
  }

  /** Replace the hand, as one step to undo. @param {Hand} hand */
  #setHand(hand) {
    if (JSON.stringify(hand) === JSON.stringify(this.hand)) return;
    this.#history = [...this.#history.slice(-MAX_UNDOS), this.hand];
    this.hand = hand;
  }

  #undo() {
    this.hand = this.#history.pop() ?? this.hand;
    this.#mode = "tile";
    this.#ask();
  }

  #clear() {
    const { seat_wind, round_wind } = this.hand;
    this.#change({ ...EMPTY, seat_wind, round_wind });
  }

  /**
   * Ask the server about the hand, and show its answer.
   * @param {string} [typed] The tiles, if they have just been typed.
   */
  async #ask(typed) {
    this.hand = { ...this.hand, round_wind: this.#config.roundWind ?? this.hand.round_wind };
    const { tiles, ways } = toRequest(this.hand, typed);
    const body = { options: this.#config.options, tiles, ways: this.#hasFaan ? ways : {} };
    if (typed === undefined) this.#isTyping = false;
    this.#unparsed = typed;
    this.#reply = undefined;
    this.#answer.ariaBusy = "true";
    this.#show();
    // Answers may come in any order, and all but the latest question's are dropped.
    const request = fetchJson("/faan/verdict", { body }).catch((error) => {
      if (request === this.#request) this.#showAnswer(this.#failure(error, typed));
    });
    this.#request = request;
    /** @type {Reply | undefined} */
    const reply = await request;
    if (!reply || request !== this.#request) return;

    if (typed === undefined) this.#typed.value = reply.text;
    else this.#takeTyped(reply.hand);
    this.#unparsed = undefined;
    this.#reply = reply;
    this.#groups = reply.result?.groups ?? [];
    this.#fullSize = reply.is_full ? tilesOf(reply.hand).length : undefined;
    this.#show();
    this.#showAnswer(this.#answerFor(reply));
  }

  /** Adopt a typed hand. All that is typed in one go is one undo. @param {Hand} hand */
  #takeTyped(hand) {
    if (!this.#isTyping) this.#history.push(this.hand);
    this.#isTyping = true;
    this.#mode = "tile";
    this.hand = hand;
  }

  #show() {
    const isFull = tilesOf(this.hand).length === this.#fullSize;
    this.#tray.show(this.hand, this.#mode, this.#groups, isFull);
    this.#palette.show(this.hand, this.#mode, {
      hasFlowers: Boolean(this.#config.options.flowers),
      isFull,
      canUndo: this.#history.length > 0,
    });
    this.#usual.show(this.hand, this.#hasFaan, Boolean(this.#config.roundWind));
    this.#rarer.show(this.hand, this.#hasFaan);
    this.onHand?.(this.hand);
  }

  /** @param {Element[]} parts */
  #showAnswer(parts) {
    if (this.#answer.contains(document.activeElement)) this.#answer.focus();
    this.#answer.replaceChildren(...parts);
    this.#answer.scrollTop = 0;
    this.#answer.ariaBusy = null;
  }

  /** @param {Reply} reply */
  #answerFor({ result, problem }) {
    const { min_faan } = this.#config.options;
    if (result?.verdict === "win") return winAnswer(result, this.#sheetButton());
    if (result?.verdict === "too-small") return tooSmallAnswer(result, min_faan);
    if (result) return waitsAnswer(result.waits, min_faan, (name) => this.#complete(name));
    const isUnfinished = problem?.code === "faan.too-few";
    if (isUnfinished && !tilesOf(this.hand).length) return this.#welcome();
    return [remark(say(`error.${problem?.code}`, problem?.values), !isUnfinished)];
  }

  #welcome() {
    const showExample = () => {
      this.#typed.value = EXAMPLE;
      this.#ask(EXAMPLE);
    };
    const words = remark(say("faan.begin"));
    // The example has a flower and a kong, and no place on a score sheet.
    const fits = this.#config.options.flowers && !this.#config.onResult;
    return fits ? [words, answerButton(say("faan.example"), showExample)] : [words];
  }

  /** @param {Error} error @param {string} [typed] */
  #failure(error, typed) {
    const why = remark(error.message, true);
    if (isRefusal(error, "mahjong.bad-tile", "mahjong.flower-misplaced")) return [why];
    return [why, answerButton(say("faan.again"), () => this.#ask(typed))];
  }

  /** Add a winning tile, unless the hand has changed since it was offered. @param {string} name */
  #complete(name) {
    if (this.#reply) this.#change(applyTap(this.hand, "tile", name));
  }

  #sheetButton() {
    const { onResult } = this.#config;
    // The hand may have changed since this button was drawn.
    const click = async () => {
      const request = this.#request;
      const reply = await request;
      if (request !== this.#request || reply?.result?.verdict !== "win") return;
      this.#config.onResult?.(resultOf(reply, reply.result));
    };
    const attributes = { class: "button primary", type: "button", click };
    return onResult !== undefined && html("button", attributes, say("faan.to-sheet"));
  }
}
