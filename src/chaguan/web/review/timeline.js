// One deal from one seat, as the views of its steps.

import { playerNames } from "../ui/player-names.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { PastMatch, Place, Step } from "./types.js" */

export class Timeline {
  /** @type {object[]} Each step's view, less its history. */
  #fields = [];

  /** @param {PastMatch} match @param {Place} place @param {Step[]} steps */
  constructor(match, { deal, seat }, steps) {
    this.match = match;
    this.seat = seat;
    this.result = match.results[deal - 1];
    this.steps = steps;
    this.last = steps.length - 1;
    for (const { changes } of steps) this.#fields.push({ ...this.#fields.at(-1), ...changes });
    this.names = playerNames(this.tableAt(0));
    this.hasHands = "open_hands" in this.#fields[0];
  }

  /** @param {number} step */
  viewAt(step) {
    const history = this.steps.slice(0, step + 1).flatMap(({ events }) => events);
    return /** @type {View} */ ({ ...this.#fields[step], history });
  }

  /** @param {number} step As much of a table as it takes to draw one. */
  tableAt(step) {
    const { game, options, players } = this.match;
    const view = this.viewAt(step);
    return /** @type {Table} */ ({ game, options, players, seat: this.seat, view, prompt: null });
  }

  /** @param {number} movesMade The step at which the table stood so, as far as the seat knew. */
  stepAfter(movesMade) {
    return this.steps.findLastIndex((step) => step.moves_made <= movesMade);
  }
}
