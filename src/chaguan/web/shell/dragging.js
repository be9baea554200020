// Carrying a piece under the finger.

import { html } from "./dom.js";

/** @import { Drag } from "./types.js" */

const DRAG_FROM_PX = 8;
const CLICK_FOLLOWS_MS = 50;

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
