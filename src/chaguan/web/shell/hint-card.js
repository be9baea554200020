// The card of hints: the best few actions, how far apart they are, and why.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { say, sayReason } from "./words.js";

/** @import { Description, Paragraph } from "./types.js" */

/**
 * @typedef {object} Hint
 * @property {string} action
 * @property {number | null} value
 * @property {boolean} is_as_good
 * @property {Paragraph[]} points
 */
/**
 * @typedef {object} Advice
 * @property {number | null} prompt
 * @property {boolean} is_first_thought
 * @property {boolean} can_rank
 * @property {Hint[]} hints
 */

/**
 * @typedef {object} Showing
 * @property {boolean} isOpen
 * @property {boolean} isAtEveryTurn The card then keeps its place, so that the table stays still.
 * @property {Advice | undefined} advice
 * @property {number} current
 * @property {(action: string) => Description} describe
 * @property {string[]} names
 * @property {string} game
 */

/** @typedef {(place: number) => void} OnPlace */

const SMALLEST_GAP = 0.01;

/** @param {number} place A letter, since pieces and points have numbers of their own. */
export function rankAt(place) {
  return place < 0 ? undefined : "ABC"[place];
}

/** @param {Advice} advice Ranked hints follow a first thought, where the server can rank. */
export function hasMoreComing(advice) {
  return advice.is_first_thought && advice.can_rank;
}

export class HintCard {
  #options = html("div", { class: "options" });
  /** On a small screen, only one hint's words are in sight. */
  #detail = html("p", { class: "detail", tabindex: 0 });
  #note = html("p", { class: "note" });
  /** @type {Advice | undefined} */
  #advice;

  /** @param {{onLook: OnPlace, onPick: OnPlace, onClose: () => void}} handlers */
  constructor(handlers) {
    this.handlers = handlers;
    const words = { type: "button", "aria-label": say("hints.close") };
    this.close = html("button", { class: "close", ...words, click: handlers.onClose });
    this.close.append(icon("close"));
    const parts = [this.#options, this.#detail, this.#note, this.close];
    const attributes = { class: "counsel", "aria-label": say("hints.title"), hidden: true };
    this.element = html("section", attributes, ...parts);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && handlers.onClose());
  }

  get bestInWords() {
    return say("hints.spoken", { hint: this.#options.firstElementChild?.ariaLabel });
  }

  /** @param {Showing} showing */
  show(showing) {
    const { isOpen, isAtEveryTurn, advice, current } = showing;
    this.element.hidden = !isOpen && !isAtEveryTurn;
    this.element.classList.toggle("standing", isAtEveryTurn);
    this.element.classList.toggle("idle", !isOpen);
    this.close.hidden = !isOpen;
    if (advice !== this.#advice) this.#list(showing);

    const note = noteFor(showing);
    if (this.#note.textContent !== note) this.#note.textContent = note;
    for (const [place, option] of [...this.#options.children].entries()) {
      option.ariaCurrent = place === current ? "true" : null;
    }
    const words = this.#options.children[current]?.querySelector(".words");
    this.#detail.hidden = !words;
    if (words && words.textContent !== this.#detail.textContent) this.#showDetail(words);
  }

  /** @param {Element} words Smaller type is tried before the reader is left to scroll. */
  #showDetail(words) {
    const detail = this.#detail;
    detail.replaceChildren(...words.cloneNode(true).childNodes);
    detail.classList.remove("long");
    detail.classList.toggle("long", detail.scrollHeight > detail.clientHeight + 1);
  }

  /** @param {Showing} showing */
  #list(showing) {
    const { advice } = showing;
    const hadFocus = this.#options.matches(":focus-within");
    const options = advice?.hints.map((_, place) => this.#option(advice, place, showing)) ?? [];
    this.#advice = advice;
    this.#options.replaceChildren(...options);
    if (hadFocus) options[0]?.focus();
  }

  /** @param {Advice} advice @param {number} place @param {Showing} showing */
  #option(advice, place, { describe, names, game }) {
    const { onLook, onPick } = this.handlers;
    const { action, points } = advice.hints[place];
    const { text, pieces, short } = describe(action);
    const reason = say("hints.reason", { reason: sayReason(points, names) });
    const rank = rankAt(place);
    const gap = gapOf(advice, place, game);
    const shown = pieces.length ? pieces : [short ?? text];
    return html(
      "button",
      {
        class: "option",
        type: "button",
        "aria-label": say("hints.option", { rank, gap, action: text, reason }),
        click: () => onPick(place),
        focus: () => onLook(place),
        mousemove: () => onLook(place),
      },
      html("span", { class: pieces.length ? "pieces" : "short" }, ...shown),
      html("span", { class: "gap" }, html("b", { class: "rank" }, rank), gap),
      html(
        "span",
        { class: "words" },
        html("strong", {}, say("hints.action", { action: text })),
        reason,
      ),
    );
  }
}

/** @param {Advice} advice @param {number} place @param {string} game */
function gapOf({ hints, is_first_thought }, place, game) {
  if (is_first_thought) return say("hints.first-thought");
  if (place === 0) return say("hints.best");
  if (hints[place].is_as_good) return say("hints.as-good");
  const gap = Math.max((hints[0].value ?? 0) - (hints[place].value ?? 0), SMALLEST_GAP);
  return say("hints.worse", { gap: gap.toFixed(gap < 1 ? 2 : 1), game });
}

/** @param {Showing} showing */
function noteFor({ isOpen, advice }) {
  if (!isOpen) return say("hints.standing-by");
  if (!advice) return say("hints.thinking");
  if (!advice.can_rank) return say("hints.unranked");
  if (advice.is_first_thought) return say("hints.getting-ready");
  return advice.hints.every(({ is_as_good }) => is_as_good) ? "" : say("hints.about-gaps");
}
