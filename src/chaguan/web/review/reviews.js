// The reviews of all of one seat's deals. The deal on show is judged first, and then the others.

import { isRefusal } from "../api/http.js";
import { costliestFirst, Review } from "./review.js";

/** @import { Source } from "./source.js" */

/** The other deals of a longer match are judged only when its worst mistake is asked for. */
const MOST_DEALS_UNASKED = 40;
/** Between requests that nobody is waiting for, so that other readers' reviews come first. */
const REST_MS = 500;
const DEAL_TOO_LONG = ["review.too-many-moves", "review.too-much-work"];

export class MatchReview {
  #shown;
  #isRunning = false;
  #isStopped = false;
  #isWholeWanted = false;

  /**
   * @param {Pick<Source, "ask">} source @param {number} numDeals @param {number} seat
   * @param {(review: Review) => void} onNews
   */
  constructor(source, numDeals, seat, onNews) {
    this.source = source;
    this.seat = seat;
    this.onNews = onNews;
    this.reviews = Array.from({ length: numDeals }, (_, place) => new Review(place + 1));
    this.#shown = this.reviews[0];
  }

  /** Those that can be judged, and have not been yet. */
  get pending() {
    return this.reviews.filter(({ isDone, isRefused }) => !isDone && !isRefused);
  }

  /** The costliest mistake of the match, with its deal. It is known only when none is pending. */
  get worst() {
    if (this.pending.length > 0) return undefined;
    const worstOfEach = this.reviews.flatMap(({ deal, mistakes: [note] }) =>
      note ? [{ deal, move: note.move, loss: note.loss }] : [],
    );
    return costliestFirst(worstOfEach).at(0);
  }

  /** @param {number} deal It goes ahead of the others. */
  show(deal) {
    this.#shown = this.reviews[deal - 1];
    this.resume();
    return this.#shown;
  }

  /** Judge every deal, as fast as the server will. */
  hurry() {
    this.#isWholeWanted = true;
    return this.resume();
  }

  /** The server judges a few more decisions each time that it is asked. A failure ends the run. */
  async resume() {
    for (const review of this.pending) review.failure = undefined;
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let review = this.#next(); review; review = this.#next()) {
      await this.#advance(review);
      if (this.#isStopped) break;
      this.onNews(review);
      if (review.failure && !review.isRefused) break;
      const isAwaited = this.#isWholeWanted || this.#next() === this.#shown;
      if (!isAwaited) await new Promise((go) => setTimeout(go, REST_MS));
    }
    this.#isRunning = false;
  }

  stop() {
    this.#isStopped = true;
  }

  #next() {
    const { pending } = this;
    if (this.#isStopped) return undefined;
    if (pending.includes(this.#shown)) return this.#shown;
    return this.#isWholeWanted || this.reviews.length <= MOST_DEALS_UNASKED
      ? pending[0]
      : undefined;
  }

  /** @param {Review} review */
  async #advance(review) {
    try {
      review.progress = await this.source.ask(`/deals/${review.deal}/notes?seat=${this.seat}`);
    } catch (error) {
      const hasNoCoach = isRefusal(error, "needs-numba");
      // A failure of the line or the server would also meet the deal on show, if that waits.
      const affected = isRefusal(error, ...DEAL_TOO_LONG) ? [review] : this.pending;
      for (const each of affected) {
        each.failure = /** @type {Error} */ (error);
        each.isRefused = hasNoCoach || isRefusal(error, ...DEAL_TOO_LONG);
      }
    }
  }
}
