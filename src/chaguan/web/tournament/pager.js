// Turning the projector's pages: by the clock, by the arrow keys, or by a presenter's clicker.

import { buttonFor } from "../ui/controls.js";
import { say } from "../words.js";

const PAGE_MS = 10_000;
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export class Pager {
  button = buttonFor({ text: say("tournament.projector.pause"), onTap: () => this.#switch() });
  #turns = 0;
  #isStopped = false;
  #timer = 0;
  #onTurn;

  /** @param {() => void} onTurn */
  constructor(onTurn) {
    this.#onTurn = onTurn;
    this.#wait();
    addEventListener("keydown", ({ key, target }) => {
      if (key in STEPS && !(target instanceof HTMLSelectElement)) this.#turn(STEPS[key]);
    });
  }

  /**
   * The page that is on show. The last one reaches back, so that it is as full as the others.
   * @template Item @param {Item[]} all @param {number} size
   */
  pageOf(all, size) {
    const pages = Math.ceil(all.length / size);
    if (pages < 2) return { items: all, number: "" };
    const place = ((this.#turns % pages) + pages) % pages;
    const items = all.slice(0, (place + 1) * size).slice(-size);
    return { items, number: say("tournament.projector.page", { page: place + 1, pages }) };
  }

  /** @param {number} step */
  #turn(step) {
    this.#turns += step;
    this.#onTurn();
    this.#wait();
  }

  #wait() {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.#turn(1), PAGE_MS);
  }

  #switch() {
    this.#isStopped = !this.#isStopped;
    const key = this.#isStopped ? "tournament.projector.resume" : "tournament.projector.pause";
    this.button.replaceChildren(say(key));
    this.#wait();
  }
}
