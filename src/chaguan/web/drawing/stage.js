// The cloth: it keeps one element for each item, and moves it when the item moves.

import { html } from "../ui/dom.js";
import { showNotice } from "../ui/overlays.js";
import { allowsMotion, enter, leave, shake, slide } from "./animation.js";

/** @import { Drag, Item } from "../game-client/types.js" */

/** @typedef {{element: HTMLElement, item: Item, dress: string}} Shown */

export const BOUNCE_MS = 250;

const DRAG_FROM_PX = 8;
const CLICK_FOLLOWS_MS = 50;

export class Stage extends HTMLElement {
  /** @type {Map<string, Shown>} */
  #shown = new Map();
  #isDropping = false;
  /** @type {HTMLElement | undefined} The piece that was last tapped. */
  #tapped;
  /** Measured only when it changes: asking at each tap would make the browser lay out twice. */
  size = { width: 0, height: 0 };

  /** @param {() => void} onResize */
  constructor(onResize) {
    super();
    this.addEventListener("click", (click) => click.target === this && this.#namePieceAt(click));
    new ResizeObserver(() => this.measure() && onResize()).observe(this);
  }

  /** @returns {boolean} Whether its size has changed. */
  measure() {
    const earlier = this.size;
    this.size = { width: this.clientWidth, height: this.clientHeight };
    return this.size.width !== earlier.width || this.size.height !== earlier.height;
  }

  /** @param {MouseEvent} click On a piece that is only there to be looked at. */
  #namePieceAt({ clientX, clientY }) {
    const pieces = [...this.querySelectorAll(".item[role='img']:has(> .piece)")];
    const pointedAt = pieces.findLast((piece) => {
      const { left, right, top, bottom } = piece.getBoundingClientRect();
      return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
    });
    if (pointedAt?.ariaLabel) showNotice(pointedAt.ariaLabel, "reason");
  }

  shakeTapped() {
    if (this.#tapped) shake(this.#tapped);
  }

  clear() {
    this.#shown.clear();
    this.replaceChildren();
  }

  /**
   * @param {Item[]} items
   * @param {number | null} tempo What delays are multiplied by. With null, nothing moves.
   */
  show(items, tempo) {
    const isMoving = tempo !== null && allowsMotion();
    const gone = this.#takeAllBut(items);
    this.#tapped = undefined;

    /** @type {HTMLElement | undefined} */
    let previous;
    /** @type {(() => void)[]} They start together, or each would make the browser restyle. */
    const journeys = [];
    for (const item of items) {
      const earlier = this.#shown.get(item.key);
      const element = earlier?.element ?? this.#create(item);
      if (!earlier || earlier.item.look !== item.look) element.replaceChildren(item.art());
      this.#shown.set(item.key, { element, item, dress: dress(element, item, earlier?.dress) });
      if (!earlier) {
        if (previous) previous.after(element);
        else this.prepend(element);
      }
      previous = element;

      // A piece that was dragged has made its journey already.
      if (!isMoving || (this.#isDropping && !earlier)) continue;
      const before = earlier ?? takeTwin(gone, item);
      if (!before) journeys.push(() => enter(element, item, tempo));
      else if (apart(before.item, item) > 0.5) {
        journeys.push(() => slide(element, item, before.item, earlier ? 0 : tempo));
      }
    }

    for (const { element, item } of gone) {
      const { to } = item;
      if (isMoving && to) journeys.push(() => leave(element, item, to));
      else element.remove();
    }
    this.#orderButtons(items);
    for (const start of journeys) start();
  }

  /** @param {Item[]} items Keys go through a hand in the page's order, so that must be its own. */
  #orderButtons(items) {
    const wanted = items.flatMap(
      ({ key, onTap }) => (onTap && this.#shown.get(key)?.element) || [],
    );
    for (const [place, button] of wanted.slice(1).entries()) {
      const isBefore =
        button.compareDocumentPosition(wanted[place]) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (isBefore) wanted[place].after(button);
    }
  }

  /** @param {Item[]} items @returns {Shown[]} */
  #takeAllBut(items) {
    const keys = new Set(items.map((item) => item.key));
    const gone = [...this.#shown.values()].filter(({ item }) => !keys.has(item.key));
    for (const { item } of gone) this.#shown.delete(item.key);
    return gone;
  }

  /** @param {Item} item */
  #create({ key, onTap }) {
    if (!onTap) return html("div", { "data-key": key });
    const current = () => this.#shown.get(key)?.item;
    const button = html("button", { "data-key": key, type: "button" });
    let tappedAt = Number.NEGATIVE_INFINITY;
    button.addEventListener("click", ({ timeStamp }) => {
      // A finger that bounces must not both choose a piece and confirm it.
      if (timeStamp - tappedAt < BOUNCE_MS) return;
      tappedAt = timeStamp;
      this.#tapped = button;
      current()?.onTap?.();
    });
    button.addEventListener("pointerdown", (press) => {
      const drag = current()?.drag;
      if (drag && press.isPrimary) followDrag(press, drag, (onto) => this.#drop(button, onto));
    });
    return button;
  }

  /** @param {Element} source @param {Element | undefined} target */
  #drop(source, target) {
    const onto = [...this.#shown.values()].find(({ element }) => element === target);
    // A drag that ends where it began is not also a tap, which would put the piece down again.
    if (!onto || target === source) {
      swallowNextClick();
      return;
    }
    this.#isDropping = true;
    onto.item.onDrop?.();
    this.#isDropping = false;
  }
}

customElements.define("table-stage", Stage);

/** @param {Shown[]} gone @param {Item} item The nearest piece alike that has just left its place. */
function takeTwin(gone, item) {
  if (!item.twin || item.route) return undefined;
  const twins = gone.filter((other) => other.item.twin === item.twin);
  const [nearest] = twins.sort((one, other) => apart(one.item, item) - apart(other.item, item));
  if (!nearest) return undefined;
  gone.splice(gone.indexOf(nearest), 1);
  nearest.element.remove();
  return nearest;
}

/** @param {Item} one @param {Item} other */
function apart({ box: one }, { box: other }) {
  return Math.hypot(one.x - other.x, one.y - other.y, one.width - other.width);
}

/**
 * Most items stay as they are from one move to the next, and are then left untouched.
 * @param {HTMLElement} element @param {Item} item @param {string | undefined} earlier
 * @returns {string} All that was set, to compare with next time.
 */
function dress(element, item, earlier) {
  const { box, turn = 0, layer = 0, label, rank, onTap } = item;
  /** @type {Record<string, unknown>} */
  const marks = { ...item.marks, draggable: item.drag, temporary: item.until !== undefined };
  const classes = ["item", ...Object.keys(marks).filter((name) => marks[name])].join(" ");
  const wanted = [classes, box.x, box.y, box.width, box.height, turn, layer, label, rank].join();
  if (wanted === earlier) return wanted;

  element.className = classes;
  Object.assign(element.style, {
    width: `${box.width}px`,
    height: `${box.height}px`,
    translate: `${box.x}px ${box.y}px`,
    rotate: turn ? `${turn}deg` : "",
    zIndex: layer,
  });
  if (rank) element.dataset.rank = rank;
  else delete element.dataset.rank;
  element.ariaLabel = label ?? null;
  if (onTap) {
    element.ariaPressed = String(Boolean(marks.chosen));
    element.ariaDisabled = marks.dimmed ? "true" : null;
  } else {
    element.role = label ? "img" : null;
  }
  return wanted;
}

/**
 * @param {PointerEvent} press @param {Drag} drag
 * @param {(onto: Element | undefined) => void} onDrop Called only if the piece was carried.
 */
export function followDrag(press, { art, size, onPickUp }, onDrop) {
  const carried = html("div", { class: "carried" }, art());
  Object.assign(carried.style, { width: `${size.width}px`, height: `${size.height}px` });
  const listening = new AbortController();
  const { signal } = listening;
  const stop = () => {
    listening.abort();
    carried.remove();
  };

  /** @param {PointerEvent} move */
  const carry = ({ clientX, clientY }) => {
    if (!carried.isConnected) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < DRAG_FROM_PX) return;
      document.body.append(carried);
      onPickUp();
    }
    carried.style.translate = `${clientX - size.width / 2}px ${clientY - size.height / 2}px`;
  };
  /** @param {PointerEvent} release */
  const drop = ({ clientX, clientY }) => {
    const wasCarried = carried.isConnected;
    stop();
    if (!wasCarried) return;
    onDrop(document.elementFromPoint(clientX, clientY)?.closest("button.item") ?? undefined);
  };
  addEventListener("pointermove", carry, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", stop, { signal });
}

export function swallowNextClick() {
  /** @param {Event} click */
  const swallow = (click) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }), CLICK_FOLLOWS_MS);
}
