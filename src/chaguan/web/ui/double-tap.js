// Makes one tap do one thing. On every page, a tap is ignored if it is the second half of a double
// tap, or if its button appeared too lately to have been seen. Keys are never ignored.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 44;
const TIME_TO_SEE_MS = 300;

const CONTROL = "button, a, label, summary, dialog";
/** These are meant to be tapped quickly, again and again. The stage guards its own pieces. */
const REPEATABLE = ".stepper, button.item, [data-repeatable]";
/** Controls that take the focus, or open, before their click event. */
const FIELD = "input, select, textarea";

/** @typedef {{x: number, y: number, time: number, control: Element}} Tap */

/** @type {Tap | undefined} The last tap that was not ignored. */
let lastTap;
let isIgnoring = false;
let isAnsweringTap = false;
/** @type {Map<string, number>} When each control that is on show appeared, by `identify`. */
let appearedAt = new Map();

/** @param {Element} element */
function controlOf(element) {
  return element.closest(CONTROL) ?? element;
}

/**
 * Name a control by its words, so that one that is only drawn again does not count as new.
 * Under another `data-question`, the same words answer something else, and it does.
 * @param {Element} control
 */
function identify(control) {
  const question = control.closest("[data-question]")?.getAttribute("data-question");
  return `${question}:${control.getAttribute("aria-label") ?? control.textContent}`;
}

/** Record when each control on show first appeared. */
function noteNewControls() {
  // What a tap brings up is expected, and may be tapped at once by the other thumb.
  const now = isAnsweringTap ? -Infinity : performance.now();
  // What lies behind a modal dialog appears when that closes.
  const modal = [...document.querySelectorAll("dialog.modal[open]")].at(-1);
  const controls = [...document.querySelectorAll(CONTROL)].filter(
    (each) => !modal || modal.contains(each),
  );
  const shown = controls.filter((each) => !each.matches(REPEATABLE) && !each.closest("[hidden]"));
  appearedAt = new Map(shown.map(identify).map((name) => [name, appearedAt.get(name) ?? now]));
}

/** @param {Tap} tap */
function isTooSoon({ time, control }) {
  // Time is counted from the tap that led to this page.
  if (time < DOUBLE_TAP_MS) return true;
  return time - (appearedAt.get(identify(control)) ?? -Infinity) < TIME_TO_SEE_MS;
}

/** @param {Tap} tap @param {Tap} first */
function isSecondHalf(tap, first) {
  if (tap.time - first.time >= DOUBLE_TAP_MS) return false;
  if (tap.control.matches(REPEATABLE) && first.control.matches(REPEATABLE)) return false;
  if (Math.hypot(tap.x - first.x, tap.y - first.y) > DOUBLE_TAP_PX) return false;
  if (tap.control === first.control) return true;
  // While the first control is still in its place, a tap on its neighbour is intended.
  const there = document.elementFromPoint(first.x, first.y);
  return !there || controlOf(there) !== first.control;
}

/**
 * Decide whether to ignore a tap. A touch sends `mousedown` too, and a key does not.
 * @param {MouseEvent} press
 */
function classifyPress(press) {
  const { target, clientX: x, clientY: y, timeStamp: time } = press;
  if (!(target instanceof Element)) return;
  const tap = { x, y, time, control: controlOf(target) };
  isIgnoring = isTooSoon(tap) || (lastTap !== undefined && isSecondHalf(tap, lastTap));
  if (!isIgnoring) lastTap = tap;
  else if (target.matches(FIELD) && tap.control !== lastTap?.control) press.preventDefault();
}

/** Stop an ignored tap's click. A key's has no `detail`. @param {MouseEvent} click */
function blockIgnoredClick(click) {
  if (isIgnoring && click.detail > 0) {
    isIgnoring = false;
    click.preventDefault();
    click.stopImmediatePropagation();
    return;
  }
  isAnsweringTap = true;
  setTimeout(() => {
    isAnsweringTap = false;
  });
}

addEventListener("mousedown", classifyPress, { capture: true });
addEventListener("click", blockIgnoredClick, { capture: true });
new MutationObserver(noteNewControls).observe(document.documentElement, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "open", "data-question"],
});
