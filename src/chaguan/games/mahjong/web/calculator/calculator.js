// The faan calculator, for its own page and for a score sheet's dialog.

import { fetchJson, isRefusal } from "../../../../web/api/http.js";
import { preference } from "../../../../web/storage.js";
import { html } from "../../../../web/ui/dom.js";
import { say } from "../../../../web/words.js";
import { offer, remark, tooSmall, waiting, worth } from "./answer.js";
import { asQuestion, EMPTY, tapped, tilesOf } from "./hand.js";
import { palette } from "./palette.js";
import { resultOf } from "./result.js";
import { tray } from "./tray.js";
import { rarerWays, usualWays } from "./ways.js";

/** @import { Reply } from "./answer.js" */
/** @import { Hand, Mode } from "./hand.js" */
/** @import { Result } from "./result.js" */

/**
 * @typedef {object} Setting
 * @property {Record<string, any>} options The game's, all of them.
 * @property {string} [roundWind] A sheet's, which cannot be changed here.
 * @property {(result: Result) => void} [onResult] Without it, there is no sheet.
 */

const EXAMPLE = "[555z] (7777m) 1f 123456m22z";
const MOST_LETTERS = 200;
const MOST_UNDOS = 100;

export class Calculator {
  /** @type {Hand[]} */
  #earlier = [];
  /** @type {Mode} */
  #mode = "tile";
  /** @type {Setting} */
  #setting = { options: {} };
  /** @type {Promise<Reply | undefined> | undefined} The answer to the hand as it stands. */
  #asking;
  /** @type {Reply | undefined} Unset from each change until its answer comes. */
  #reply;
  /** @type {string[][]} How the latest complete hand was read. */
  #reading = [];
  /** @type {number | undefined} How many tiles the latest hand had, if they filled it. */
  #fullSize;
  /** @type {string | undefined} What was typed, until the server has made a hand of it. */
  #unread;
  #isTyping = false;

  #tray = tray((change) => this.#change(change(this.hand)));
  #usual = usualWays((change) => this.#changeWays(change));
  #rarer = rarerWays((change) => this.#changeWays(change));
  #palette = palette({
    onMode: (mode) => this.#choose(mode),
    onTile: (name) => this.#change(tapped(this.hand, this.#mode, name)),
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
    maxlength: MOST_LETTERS,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    input: () => this.#ask(this.#typed.value),
  });

  /**
   * It asks nothing until it is given its rules, by `set`.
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

  /** @param {Setting} setting */
  set(setting) {
    this.#setting = setting;
    this.#ask(this.#unread);
  }

  get #countsFaan() {
    return "min_faan" in this.#setting.options;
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
  #choose(mode) {
    this.#mode = mode === this.#mode ? "tile" : mode;
    this.#show();
  }

  /** @param {Partial<Hand>} change */
  #change(change) {
    this.#keep({ ...this.hand, ...change });
    this.#mode = "tile";
    this.#ask();
  }

  /** @param {Partial<Hand>} change */
  #changeWays(change) {
    this.#keep({ ...this.hand, ...change });
    this.#ask(this.#unread);
  }

  /** @param {Hand} hand */
  #keep(hand) {
    if (JSON.stringify(hand) === JSON.stringify(this.hand)) return;
    this.#earlier = [...this.#earlier.slice(-MOST_UNDOS), this.hand];
    this.hand = hand;
  }

  #undo() {
    this.hand = this.#earlier.pop() ?? this.hand;
    this.#mode = "tile";
    this.#ask();
  }

  #clear() {
    const { seat_wind, round_wind } = this.hand;
    this.#change({ ...EMPTY, seat_wind, round_wind });
  }

  /** @param {string} [typed] The tiles, if they have just been typed. */
  async #ask(typed) {
    this.hand = { ...this.hand, round_wind: this.#setting.roundWind ?? this.hand.round_wind };
    const { tiles, ways } = asQuestion(this.hand, typed);
    const body = { options: this.#setting.options, tiles, ways: this.#countsFaan ? ways : {} };
    if (typed === undefined) this.#isTyping = false;
    this.#unread = typed;
    this.#reply = undefined;
    this.#answer.ariaBusy = "true";
    this.#show();
    // Answers may come in any order, and all but the latest question's are dropped.
    const asking = fetchJson("/faan/verdict", { body }).catch((error) => {
      if (asking === this.#asking) this.#say(this.#failure(error, typed));
    });
    this.#asking = asking;
    /** @type {Reply | undefined} */
    const reply = await asking;
    if (!reply || asking !== this.#asking) return;

    if (typed === undefined) this.#typed.value = reply.text;
    else this.#takeTyped(reply.hand);
    this.#unread = undefined;
    this.#reply = reply;
    this.#reading = reply.result?.groups ?? [];
    this.#fullSize = reply.is_full ? tilesOf(reply.hand).length : undefined;
    this.#show();
    this.#say(this.#wordsFor(reply));
  }

  /** @param {Hand} hand All that is typed in one go is one step to undo. */
  #takeTyped(hand) {
    if (!this.#isTyping) this.#earlier.push(this.hand);
    this.#isTyping = true;
    this.#mode = "tile";
    this.hand = hand;
  }

  #show() {
    const isFull = tilesOf(this.hand).length === this.#fullSize;
    this.#tray.show(this.hand, this.#mode, this.#reading, isFull);
    this.#palette.show(this.hand, this.#mode, {
      hasFlowers: Boolean(this.#setting.options.flowers),
      isFull,
      canUndo: this.#earlier.length > 0,
    });
    this.#usual.show(this.hand, this.#countsFaan, Boolean(this.#setting.roundWind));
    this.#rarer.show(this.hand, this.#countsFaan);
    this.onHand?.(this.hand);
  }

  /** @param {Element[]} parts */
  #say(parts) {
    if (this.#answer.contains(document.activeElement)) this.#answer.focus();
    this.#answer.replaceChildren(...parts);
    this.#answer.scrollTop = 0;
    this.#answer.ariaBusy = null;
  }

  /** @param {Reply} reply */
  #wordsFor({ result, problem }) {
    const { min_faan } = this.#setting.options;
    if (result?.verdict === "win") return worth(result, this.#sheetButton());
    if (result?.verdict === "too-small") return tooSmall(result, min_faan);
    if (result) return waiting(result.waits, min_faan, (name) => this.#complete(name));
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
    const fits = this.#setting.options.flowers && !this.#setting.onResult;
    return fits ? [words, offer(say("faan.example"), showExample)] : [words];
  }

  /** @param {Error} error @param {string} [typed] */
  #failure(error, typed) {
    const why = remark(error.message, true);
    if (isRefusal(error, "mahjong.bad-tile", "mahjong.flower-misplaced")) return [why];
    return [why, offer(say("faan.again"), () => this.#ask(typed))];
  }

  /** @param {string} name The waits of a hand that has since changed are spent. */
  #complete(name) {
    if (this.#reply) this.#change(tapped(this.hand, "tile", name));
  }

  #sheetButton() {
    const { onResult } = this.#setting;
    // The hand may have changed since this button was drawn.
    const click = async () => {
      const asking = this.#asking;
      const reply = await asking;
      if (asking !== this.#asking || reply?.result?.verdict !== "win") return;
      this.#setting.onResult?.(resultOf(reply, reply.result));
    };
    const attributes = { class: "button primary", type: "button", click };
    return onResult !== undefined && html("button", attributes, say("faan.to-sheet"));
  }
}
