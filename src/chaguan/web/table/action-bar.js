// The bar under the table: what just happened, what to do now, the countdown, and the buttons.

import { secondsUntil } from "../api/socket.js";
import { BOUNCE_MS } from "../drawing/stage.js";
import { buttonFor } from "../ui/controls.js";
import { html, syncChildren } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/overlays.js";
import { hasAgreedHints } from "../ui/player-names.js";
import { say, sayEvent } from "../words.js";
import { playSound } from "./sounds.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Button } from "../ui/controls.js" */

/** @typedef {{onWhy: () => void, hintButton: Element}} BarTools Only live play has them. */
const BUSY_FROM = 3;
const CROWDED_FROM = { buttons: 5, pieces: 12 };
/** This many buttons do not fit a phone in one row. */
const TWO_ROWS_FROM = 8;

const TICK_MS = 250;
const HURRY_SECONDS = 5;

/** The bar. Its `tools` (Hint and Why?) are left out of lessons and replays. */
export class ActionBar {
  #news = html("p", { class: "news" });
  #instruction = html("p", { class: "instruction" });
  #buttons = html("div", { class: "buttons", tabindex: -1 });
  #watching = html("p", { class: "watching", hidden: true }, icon("eye"), say("presence.watching"));
  #hintsOn = html("p", { class: "hints-on", hidden: true }, icon("hint"), say("hints.on"));
  countdown = new Countdown({ warns: true });

  #spoken = "";
  #ignoresUntil = 0;
  /** @type {Button[]} */
  #shown = [];

  /** @param {BarTools} [tools] */
  constructor(tools) {
    const words = { text: say("page.why"), label: say("page.why-in-full") };
    this.why = buttonFor({ ...words, symbol: "why", kind: "tool", onTap: () => tools?.onWhy() });
    this.why.style.visibility = "hidden";
    const lines = html("div", { class: "lines" }, this.#news, this.#instruction);
    const live = tools ? [this.#watching, this.#hintsOn, tools.hintButton, this.why] : [];
    const parts = [lines, this.countdown.element, this.#buttons, ...live];
    this.element = html("footer", { class: "bar" }, ...parts);
    this.#buttons.addEventListener("click", this.#ignoreBounce, { capture: true });
  }

  /** @param {Event} click */
  #ignoreBounce = (click) => {
    if (click.timeStamp < this.#ignoresUntil) click.stopPropagation();
  };

  /**
   * Show the last two events, since a draw or a throw alone would hide the move that it follows.
   * @param {View} view @param {string[]} names
   */
  showEvents(view, names) {
    const latest = view.history.slice(-2).reverse();
    this.#news.replaceChildren(...latest.map((event) => html("span", {}, sayEvent(event, names))));
    this.why.style.visibility = "";
    this.why.hidden = view.seat === null;
    this.#watching.hidden = view.seat !== null || view.is_over;
  }

  /** Tell a spectator that hints are on. A player has the button. @param {Table} table */
  showHintsSign(table) {
    this.#hintsOn.hidden = table.seat !== null || !hasAgreedHints(table);
  }

  /**
   * Show what to do now, and announce it if it is new.
   * @param {string} text @param {{warns?: boolean, isSpoken?: boolean}} [how]
   */
  instruct(text, { warns = false, isSpoken = true } = {}) {
    if (isSpoken && text !== this.#spoken) announce(text);
    this.#spoken = isSpoken ? text : "";
    if (this.#instruction.textContent !== text) this.#instruction.textContent = text;
    this.#instruction.classList.toggle("warning", warns);
  }

  /** Have the next instruction announced, even if it is the same as the last. */
  forgetInstruction() {
    this.#spoken = "";
  }

  /** @param {Button[]} wanted @param {number | undefined} prompt */
  showButtons(wanted, prompt) {
    if (prompt === undefined) delete this.element.dataset.prompt;
    else this.element.dataset.prompt = String(prompt);
    const row = this.#buttons;
    // For double-tap.js: the last prompt's Pass and this one's are not the same button.
    row.dataset.question = String(prompt);
    this.#shown = wanted;
    const isCrowded = areCrowded(wanted);
    const elements = wanted.map((button, place) => {
      const pieces = isCrowded ? withoutCopies(button.pieces) : button.pieces;
      return buttonFor({ ...button, pieces, onTap: () => this.#shown[place].onTap() });
    });
    const focused = [...row.children].findIndex((button) => button.matches(":focus-visible"));
    syncChildren(row, elements);
    // If the focused button was replaced, its replacement takes the focus.
    if (elements[focused]?.isConnected) elements[focused].focus();
    row.classList.toggle("busy", wanted.length >= BUSY_FROM);
    row.classList.toggle("crowded", isCrowded);
    row.classList.toggle("two-rows", wanted.length >= TWO_ROWS_FROM);
    row.classList.remove("sent");
  }

  /** Dim the buttons while an answer is sent. A key that bounces must not answer twice. */
  rest() {
    this.#buttons.classList.add("sent");
    this.#ignoresUntil = performance.now() + BOUNCE_MS;
  }
}

/** @param {Button[]} buttons */
function areCrowded(buttons) {
  const pieces = buttons.flatMap((button) => button.pieces ?? []);
  return buttons.length >= CROWDED_FROM.buttons || pieces.length >= CROWDED_FROM.pieces;
}

/** Show one piece for three or more that are alike. @param {Element[] | undefined} pieces */
function withoutCopies(pieces) {
  const areAlike =
    pieces && pieces.length > 2 && pieces.every((each) => each.isEqualNode(pieces[0]));
  return areAlike ? pieces.slice(0, 1) : pieces;
}

/** The seconds that are left before the table answers for a player. */
export class Countdown {
  #digits = html("span");
  element = html("div", { class: "countdown", role: "timer", hidden: true }, this.#digits);
  /** @type {number | null} */
  #due = null;
  /** The most seconds that were seen to be left, which is what a full ring stands for. */
  #fullSeconds = 0;
  #ticker = 0;
  #isOwn = true;

  /** If it `warns`, it announces when time is short. @param {{warns: boolean}} how */
  constructor({ warns }) {
    this.warns = warns;
  }

  /** Show the player's own clock, or else the public one. @param {Table | undefined} table */
  follow(table) {
    this.#isOwn = Boolean(table?.prompt);
    this.element.classList.toggle("theirs", !this.#isOwn);
    this.#show(table?.prompt?.due ?? table?.due ?? null);
  }

  /** Count down to a time on the server's clock. @param {number | null} due */
  #show(due) {
    if (due === this.#due) return;
    this.#due = due;
    this.#fullSeconds = 0;
    clearInterval(this.#ticker);
    if (due !== null) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  #tick() {
    const exact = this.#due === null ? undefined : secondsUntil(this.#due);
    const { element } = this;
    element.hidden = exact === undefined;
    if (exact === undefined) return;
    const count = Math.max(Math.ceil(exact), 0);
    const isShort = count <= HURRY_SECONDS;
    const words = say("timer.left", { count });
    const hasJustRunShort =
      isShort && !element.matches(".short") && this.#fullSeconds > HURRY_SECONDS;
    if (hasJustRunShort && this.warns && this.#isOwn) {
      announce(words);
      playSound("hurry");
    }
    this.#fullSeconds = Math.max(this.#fullSeconds, exact);
    this.#digits.textContent = String(count);
    element.ariaLabel = words;
    element.classList.toggle("short", isShort);
    element.style.setProperty("--left", `${exact > 0 ? (100 * exact) / this.#fullSeconds : 0}%`);
  }
}
