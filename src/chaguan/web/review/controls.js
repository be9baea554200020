// The buttons and keys that step through a deal, or jump to the worst mistake.

import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Button } from "../ui/controls.js" */
/** @import { MatchReview } from "./reviews.js" */

const FAR = Number.POSITIVE_INFINITY;
const STRIDES = { first: -FAR, back: -1, forward: 1, last: FAR };
/** @type {Record<string, number>} */
const KEYS = { Home: -FAR, ArrowLeft: -1, ArrowRight: 1, End: FAR };
/** @type {Record<string, number>} These step only on the slider; elsewhere they scroll. */
const SLIDER_KEYS = { ArrowDown: -1, ArrowUp: 1 };

export class Controls {
  #before = html("button", { type: "button" });
  #after = html("button", { type: "button" });

  /** @param {(stride: number) => void} step */
  constructor(step) {
    const names = /** @type {(keyof typeof STRIDES)[]} */ (Object.keys(STRIDES));
    this.steppers = names.map((name) => {
      const label = say(`review.go.${name}`);
      const attributes = { class: `button stepper ${name}`, "aria-label": label, title: label };
      const click = () => step(STRIDES[name]);
      return html("button", { ...attributes, type: "button", click }, icon(name));
    });
    this.element = html("div", { class: "controls" }, this.#before, ...this.steppers, this.#after);
    addEventListener("keydown", (press) => {
      const stride = strideFor(press);
      if (!stride) return;
      press.preventDefault();
      step(stride);
    });
  }

  /**
   * Update the steppers, and the two buttons beside them.
   * @param {number} step @param {number} last @param {[Button, Button]} beside
   */
  show(step, last, beside) {
    for (const [index, stepper] of this.steppers.entries()) {
      const isBackwards = index < this.steppers.length / 2;
      stepper.ariaDisabled = step === (isBackwards ? 0 : last) ? "true" : null;
    }
    // The buttons are kept, and only changed, so that the focus stays where it is.
    for (const [index, element] of [this.#before, this.#after].entries()) {
      const { text, kind, dimmed, onTap } = beside[index];
      element.className = `button text-button ${kind ?? ""}`;
      element.textContent = text;
      element.ariaDisabled = dimmed ? "true" : null;
      element.onclick = onTap;
    }
  }
}

/** @param {KeyboardEvent} press */
function strideFor({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || !(target instanceof Element)) return undefined;
  if (target.closest("select, dialog")) return undefined;
  return KEYS[key] ?? (target.role === "slider" ? SLIDER_KEYS[key] : undefined);
}

/** The button that leads to the match's worst mistake, and waits for the coach if it must. */
export class WorstButton {
  element = html("button", { class: "button worst", type: "button", click: () => this.#press() });

  /** @type {MatchReview | undefined} */
  #review;
  #isWaiting = false;

  /** @param {(deal: number, movesMade: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
  }

  /** Update the button. Call it whenever the review changes. @param {MatchReview} review */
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
    this.element.textContent = this.#label(review, hasNone);
  }

  /** Cancel the pending jump, since the reader has gone elsewhere. */
  stopWaiting() {
    this.#isWaiting = false;
    if (this.#review) this.show(this.#review);
  }

  /** @param {MatchReview} review @param {boolean} hasNone */
  #label({ reviews, pending }, hasNone) {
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
