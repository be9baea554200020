// The button that leads to the worst mistake of the match, and waits for the coach if it must.

import { html } from "../ui/dom.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { MatchReview } from "./match-review.js" */

export class WorstButton {
  element = html("button", { class: "button worst", type: "button", click: () => this.#press() });

  /** @type {MatchReview | undefined} */
  #review;
  #isWaiting = false;

  /** @param {(deal: number, movesMade: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
  }

  /** @param {MatchReview} review Call it whenever that has news. */
  show(review) {
    this.#review = review;
    const { reviews, pending, worst } = review;
    const failure = pending[0]?.failure;
    if (this.#isWaiting && (failure || pending.length === 0)) {
      this.#isWaiting = false;
      if (failure) showError(failure);
      if (worst) this.goTo(worst.deal, worst.move - 1);
    }
    const hasNone = pending.length === 0 && !worst;
    this.element.hidden = reviews.every(({ isRefused }) => isRefused);
    this.element.ariaDisabled = hasNone ? "true" : null;
    this.element.textContent = this.#words(review, hasNone);
  }

  /** A reader who has gone elsewhere meanwhile is not taken away from there. */
  stopWaiting() {
    this.#isWaiting = false;
    if (this.#review) this.show(this.#review);
  }

  /** @param {MatchReview} review @param {boolean} hasNone */
  #words({ reviews, pending }, hasNone) {
    if (hasNone) return say("review.worst.none");
    const total = reviews.length;
    if (this.#isWaiting)
      return say("review.worst.waiting", { done: total - pending.length, total });
    return say(total === 1 ? "review.worst.of-deal" : "review.worst.of-match");
  }

  #press() {
    if (!this.#review) return;
    this.#isWaiting = true;
    this.#review.hurry();
    this.show(this.#review);
  }
}
