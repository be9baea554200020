// Playing by keyboard: the arrows go round whatever can be done now, and Enter does it.

const BUTTON = ".buttons .button:not([aria-disabled])";
const CHOICES = `.item.playable, .item.target, ${BUTTON}, .hint-card .option`;

/** Inside these, the arrow keys scroll, or move through what is being typed. */
const OWN_ARROW_KEYS = "dialog[open], aside, .waiting-screen";

/** Where the focus goes when it has nowhere to be, the likeliest first. */
const LIKELIEST = [".item.target", `${BUTTON}.primary`, ".item.playable"];

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let isInUse = false;

/** @param {string} selector @returns {HTMLElement[]} */
function all(selector) {
  return [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/** @param {{onEscape: () => void}} handlers */
export function listenToKeys({ onEscape }) {
  addEventListener("pointerdown", () => {
    isInUse = false;
  });
  addEventListener("close", () => setTimeout(guideFocus, 0, false), { capture: true });
  addEventListener("keydown", (press) => {
    isInUse = true;
    const isPlain = !(press.altKey || press.ctrlKey || press.metaKey);
    const isReading = press.target instanceof Element && press.target.closest(OWN_ARROW_KEYS);
    // A key that is held down must not both choose a piece and confirm it.
    if (press.repeat && press.key === "Enter") press.preventDefault();
    if (!isPlain || isReading) return;
    if (press.key === "Escape") onEscape();
    if (press.key in STEPS) {
      press.preventDefault();
      moveFocus(press.key);
    }
  });
}

/** Follow an arrow key. Down jumps to the buttons, and up to the pieces. @param {string} key */
function moveFocus(key) {
  const choices = all(CHOICES);
  const place = choices.findIndex((choice) => choice.matches(":focus"));
  const isOnAButton = document.activeElement?.matches(BUTTON);
  let jumps = place < 0 ? [...LIKELIEST, CHOICES] : [];
  if (key === "ArrowDown" && !isOnAButton) jumps = [`${BUTTON}.primary`, BUTTON];
  if (key === "ArrowUp" && isOnAButton) jumps = [".item.chosen", ".item.playable"];
  const next = jumps.flatMap(all)[0] ?? choices.at((place + STEPS[key]) % choices.length);
  next?.focus();
}

/**
 * After the table has changed, move the focus on if there is nothing to do where it is.
 * No claim's button takes the focus, so that a stray Enter neither claims nor passes.
 * @param {boolean} isNewQuestion Whether to move it even from something that can be done.
 */
export function guideFocus(isNewQuestion) {
  const focused = document.activeElement ?? document.body;
  if (!isInUse || focused.closest("dialog[open], aside, .top, .tool")) return;
  const [target] = all(".item.target");
  if (target && focused.matches(".chosen")) target.focus();
  else if (isNewQuestion || !focused.matches(CHOICES)) {
    [...LIKELIEST, "[data-prompt] .buttons"].flatMap(all)[0]?.focus();
  }
}

/** Move the focus, but only if the keyboard is in use. @param {string} selector */
export function focusByKey(selector) {
  if (isInUse) all(selector)[0]?.focus();
}

/** Redraw, and focus a confirming button if that brings one. @param {() => void} redraw */
export function guideFocusAfter(redraw) {
  const couldConfirm = canConfirm();
  redraw();
  guideFocus(!couldConfirm && canConfirm());
}

function canConfirm() {
  return all(`${BUTTON}.primary`).length > 0;
}
