// How items come onto the stage, cross it and leave it, and the call-outs that show for a moment.
//
// Only the start of a move is given. It ends wherever the element then stands, so a table that is
// drawn again meanwhile does not send a piece to a stale place.

import { html } from "../ui/dom.js";
import { around, middle } from "./geometry.js";

/** @import { GameEvent } from "../api/types.js" */
/** @import { Item } from "../game-client/types.js" */
/** @import { Box, Point } from "./geometry.js" */

export const TRAVEL_MS = 220;
export const TUMBLE_MS = 560;
const MOVING_LAYER = 90;

const CALL_OUT_LAYER = 95;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Return the CSS that centres a box on a point. @param {Point} point @param {Box} box */
function translation(point, box) {
  const { x, y } = around(point, box);
  return `${x}px ${y}px`;
}

/**
 * Lift a moving piece over the others. This is an animation of its own, since one that changed the
 * layer too could not be handed to the graphics processor.
 * @param {HTMLElement} element @param {KeyframeAnimationOptions} timing
 */
function raise(element, timing) {
  element.animate({ zIndex: [MOVING_LAYER, MOVING_LAYER] }, timing);
}

/**
 * Move an item from where it, or an identical piece, lay before.
 * @param {HTMLElement} element @param {Item} item @param {Item} earlier @param {number} tempo
 */
export function slide(element, { box, delay = 0 }, earlier, tempo) {
  const from = middle(earlier.box);
  const to = middle(box);
  const isFar = Math.hypot(from.x - to.x, from.y - to.y) > 1.5 * box.height;
  const start = {
    offset: 0,
    translate: translation(from, box),
    scale: earlier.box.width / box.width,
    rotate: `${earlier.turn ?? 0}deg`,
  };
  const timing = { delay: delay * tempo, duration: TRAVEL_MS, easing: "ease-out" };
  element.animate([start], { ...timing, fill: "backwards" });
  if (isFar) raise(element, timing);
}

/**
 * Bring a new item in. A tempo of 1 is the normal pace.
 * @param {HTMLElement} element @param {Item} item @param {number} tempo
 */
export function enter(element, item, tempo) {
  const { box, from, route, entrance, until } = item;
  const delay = Math.max(item.delay ?? 0, 0) * tempo;
  if (until !== undefined) {
    const shown = { visibility: "visible" };
    element.animate([shown, shown], { delay, duration: Math.max(until * tempo - delay, 0) });
  } else if (delay > 0 && !route) {
    element.animate([{ opacity: 0 }, { opacity: 0 }], delay);
  }

  if (route) {
    const stops = route.map((point, place) => ({
      offset: place / route.length,
      translate: translation(point, box),
      easing: "ease-in-out",
    }));
    const timing = { delay, duration: TRAVEL_MS * route.length };
    element.animate(stops, { ...timing, fill: "backwards" });
    raise(element, timing);
  } else if (entrance === "pop") {
    element.animate([{ offset: 0, scale: 1.6 }], { delay, duration: 120 });
  } else if (entrance === "tumble" && from && tempo > 0) {
    tumble(element, item, from, delay);
  } else if (from) {
    const timing = { delay, duration: TRAVEL_MS, easing: "ease-out" };
    element.animate([{ offset: 0, translate: translation(from, box), scale: 0.6 }], timing);
    raise(element, timing);
  }
}

/** @param {HTMLElement} element @param {Item} item @param {Point} from @param {number} delay */
function tumble(element, { box, turn = 0 }, from, delay) {
  const spin = `${turn + (turn < 0 ? 500 : -590)}deg`;
  const start = { offset: 0, translate: translation(from, box), rotate: spin };
  const timing = { delay, duration: TUMBLE_MS };
  element.animate([start], { ...timing, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" });
  element.animate({ scale: [1.7, 1, 1.3, 1, 1.1, 1] }, timing);
  raise(element, timing);
}

/** Move a piece off the stage. @param {HTMLElement} element @param {Item} item @param {Point} to */
export function leave(element, { box }, to) {
  element.inert = true;
  delete element.dataset.key;
  const end = { translate: translation(to, box), scale: 0.5, opacity: 0 };
  const sweep = element.animate([end], { duration: TRAVEL_MS, fill: "forwards" });
  sweep.onfinish = () => element.remove();
}

/** Shake a piece that cannot be played. @param {Element} element */
export function shake(element) {
  if (!allowsMotion()) return;
  const sways = [0, -4, 4, -3, 0].map((pixels) => `translateX(${pixels}px)`);
  element.animate({ transform: sways }, TRAVEL_MS);
}

export function allowsMotion() {
  return !reducedMotion.matches;
}

/**
 * Return the latest event whose code matches, unless play has moved on from it.
 * @param {GameEvent[]} history @param {RegExp} kind
 */
export function justCalled(history, kind) {
  const number = history.findLastIndex(({ code }) => kind.test(code));
  if (number < 0 || number < history.length - 2) return undefined;
  return { ...history[number], key: `call:${number}` };
}

/**
 * Return a call-out, which shows for a moment. A tap puts it away.
 * @param {string} key @param {string} text @param {Box} box @returns {Item}
 */
export function callOut(key, text, box, { isLong = false } = {}) {
  const art = () => {
    // Its event is read aloud already.
    const call = html("p", { class: isLong ? "call long" : "call", "aria-hidden": "true" }, text);
    call.addEventListener("click", () => call.remove());
    return call;
  };
  return { key, box, art, layer: CALL_OUT_LAYER };
}
