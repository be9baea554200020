// The seconds that are left before the table answers for a player.

import { announce } from "./announcer.js";
import { secondsUntil } from "./clock.js";
import { html } from "./dom.js";
import { play } from "./sounds.js";
import { say } from "./words.js";

/** @import { Table } from "./types.js" */

const TICK_MS = 250;
const HURRY_SECONDS = 5;

export class Countdown {
  #figure = html("span");
  element = html("div", { class: "countdown", role: "timer", hidden: true }, this.#figure);
  /** @type {number | null} */
  #due = null;
  /** The most seconds that were seen to be left, which is what a full ring stands for. */
  #whole = 0;
  #ticker = 0;
  #isOwn = true;

  /** @param {{warns: boolean}} how Whether it speaks up when the player's own time is short. */
  constructor({ warns }) {
    this.warns = warns;
  }

  /** @param {Table | undefined} table Show the player's own clock, or else the one that all see. */
  follow(table) {
    this.#isOwn = Boolean(table?.prompt);
    this.element.classList.toggle("theirs", !this.#isOwn);
    this.#show(table?.prompt?.due ?? table?.due ?? null);
  }

  /** @param {number | null} due By the server's clock. */
  #show(due) {
    if (due === this.#due) return;
    this.#due = due;
    this.#whole = 0;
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
    const hasJustRunShort = isShort && !element.matches(".short") && this.#whole > HURRY_SECONDS;
    if (hasJustRunShort && this.warns && this.#isOwn) {
      announce(words);
      play("hurry");
    }
    this.#whole = Math.max(this.#whole, exact);
    this.#figure.textContent = String(count);
    element.ariaLabel = words;
    element.classList.toggle("short", isShort);
    element.style.setProperty("--left", `${exact > 0 ? (100 * exact) / this.#whole : 0}%`);
  }
}
