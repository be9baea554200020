// The cloth: it keeps one element for each item, and moves it when the item moves.

import { html } from "./dom.js";

/** @import { Drag, Item, Point } from "./types.js" */

const TRAVEL = { duration: 220, easing: "ease-out" };
const DRAG_FROM_PX = 8;
export const DOUBLE_TAP_MS = 250;

export class Stage extends HTMLElement {
  /** @type {Map<string, {element: HTMLElement, item: Item}>} */
  #shown = new Map();

  /** @param {Item[]} items @param {boolean} animate */
  show(items, animate) {
    const moving = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.classList.toggle("still", !moving);
    const keys = new Set(items.map((item) => item.key));
    for (const [key, { element }] of this.#shown) {
      if (keys.has(key)) continue;
      element.remove();
      this.#shown.delete(key);
    }

    /** @type {HTMLElement | undefined} */
    let previous;
    for (const item of items) {
      const earlier = this.#shown.get(item.key);
      const element = earlier?.element ?? this.#create(item);
      if (!earlier || earlier.item.look !== item.look) element.replaceChildren(item.art());
      dress(element, item);
      if (!earlier) {
        if (previous) previous.after(element);
        else this.prepend(element);
        if (moving && item.from) travel(element, item, item.from);
      }
      this.#shown.set(item.key, { element, item });
      previous = element;
    }
  }

  /** @param {Item} item */
  #create({ key, onTap }) {
    if (!onTap) return html("div", { "data-key": key });
    const current = () => this.#shown.get(key)?.item;
    const button = html("button", { "data-key": key, type: "button" });
    let tappedAt = Number.NEGATIVE_INFINITY;
    button.addEventListener("click", ({ timeStamp }) => {
      // A finger that bounces must not both choose a piece and confirm it.
      if (timeStamp - tappedAt < DOUBLE_TAP_MS) return;
      tappedAt = timeStamp;
      current()?.onTap?.();
    });
    button.addEventListener("pointerdown", (press) => {
      const drag = current()?.drag;
      if (drag && press.isPrimary) this.#followDrag(press, button, drag);
    });
    return button;
  }

  /** @param {PointerEvent} press @param {HTMLElement} source @param {Drag} drag */
  #followDrag(press, source, { art, size, onPickUp }) {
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
      const target = document.elementFromPoint(clientX, clientY)?.closest("button.item");
      const onto = [...this.#shown.values()].find(({ element }) => element === target);
      if (onto && target !== source) onto.item.onDrop?.();
      // A drag that ends where it began is not also a tap, which would put the piece down again.
      else swallowNextClick();
    };
    addEventListener("pointermove", carry, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", stop, { signal });
  }
}

customElements.define("table-stage", Stage);

function swallowNextClick() {
  const signal = AbortSignal.timeout(50);
  addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal });
}

/** @param {HTMLElement} element @param {Item} item */
function dress(element, { box, turn = 0, layer = 0, marks = {}, label, onTap, drag }) {
  const classes = Object.keys(marks).filter((name) => marks[name]);
  element.className = ["item", ...classes, ...(drag ? ["draggable"] : [])].join(" ");
  Object.assign(element.style, {
    width: `${box.width}px`,
    height: `${box.height}px`,
    translate: `${box.x}px ${box.y}px`,
    rotate: `${turn}deg`,
    zIndex: layer,
  });
  if (label) element.setAttribute("aria-label", label);
  else element.removeAttribute("aria-label");
  if (onTap) element.setAttribute("aria-pressed", String(Boolean(marks.chosen)));
  else element.role = label ? "img" : null;
}

/** @param {HTMLElement} element @param {Item} item @param {Point} from */
function travel(element, { box }, from) {
  const translate = `${from.x - box.width / 2}px ${from.y - box.height / 2}px`;
  const arrival = { translate: element.style.translate, zIndex: 90 };
  element.animate([{ translate, zIndex: 90 }, arrival], TRAVEL);
}
