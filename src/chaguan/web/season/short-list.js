// Shows only the start of a long list, until the reader asks for all of it.

import { say } from "../words.js";
import { keyedButton } from "./widgets.js";

/** It is not worth a tap to see fewer rows than this. */
const FEWEST_TO_HIDE = 3;

export class ShortList {
  #isWhole = false;
  #limit;
  #redraw;

  /** @param {number} limit @param {() => void} redraw */
  constructor(limit, redraw) {
    this.#limit = limit;
    this.#redraw = redraw;
  }

  /**
   * @template Row @param {Row[]} rows @param {(row: Row) => boolean} [isAlwaysShown]
   * @returns {Row[]}
   */
  shown(rows, isAlwaysShown = () => false) {
    if (this.#isWhole || !this.#isLong(rows)) return rows;
    return rows.filter((row, place) => place < this.#limit || isAlwaysShown(row));
  }

  /** @param {unknown[]} rows @param {string} [key] It tells this button from others beside it. */
  button(rows, key = "all") {
    if (!this.#isLong(rows)) return undefined;
    const count = rows.length;
    const text = this.#isWhole ? say("season.show-fewer") : say("season.show-all", { count });
    return keyedButton(key, text, () => {
      this.#isWhole = !this.#isWhole;
      this.#redraw();
    });
  }

  /** @param {unknown[]} rows */
  #isLong(rows) {
    return rows.length >= this.#limit + FEWEST_TO_HIDE;
  }
}
