// The buttons and keys that step through a deal.

import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words.js";

/** @import { Button } from "../ui/controls.js" */

const FAR = Number.POSITIVE_INFINITY;
const STRIDES = { first: -FAR, back: -1, forward: 1, last: FAR };
/** @type {Record<string, number>} */
const KEYS = { Home: -FAR, ArrowLeft: -1, ArrowRight: 1, End: FAR };
/** @type {Record<string, number>} Elsewhere these scroll. */
const SLIDER_KEYS = { ArrowDown: -1, ArrowUp: 1 };

export class Controls {
  #before = html("button", { type: "button" });
  #after = html("button", { type: "button" });

  /** @param {(stride: number) => void} step */
  constructor(step) {
    const names = /** @type {(keyof typeof STRIDES)[]} */ (Object.keys(STRIDES));
    this.steppers = names.map((name) => {
      const label = say(`review.go.${name}`);
      const looks = { class: `button stepper ${name}`, "aria-label": label, title: label };
      const click = () => step(STRIDES[name]);
      return html("button", { ...looks, type: "button", click }, icon(name));
    });
    this.element = html("div", { class: "controls" }, this.#before, ...this.steppers, this.#after);
    addEventListener("keydown", (press) => {
      const stride = strideFor(press);
      if (!stride) return;
      press.preventDefault();
      step(stride);
    });
  }

  /** @param {number} step @param {number} last @param {[Button, Button]} beside */
  show(step, last, beside) {
    for (const [place, stepper] of this.steppers.entries()) {
      const isBackwards = place < this.steppers.length / 2;
      stepper.ariaDisabled = step === (isBackwards ? 0 : last) ? "true" : null;
    }
    // The buttons are kept, and only changed, so that the focus stays where it is.
    for (const [place, element] of [this.#before, this.#after].entries()) {
      const { text, kind, dimmed, onTap } = beside[place];
      element.className = `button wordy ${kind ?? ""}`;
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
