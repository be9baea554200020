// Drawing part of a page again while somebody is using it.

/** @import { Child } from "../ui/dom.js" */

/**
 * What has not changed is left alone, so a listener must not hold on to what was shown. The focus
 * stays on the control that has the same `data-key`.
 * @param {HTMLElement} place @param {Child[]} content
 */
export function redraw(place, ...content) {
  const wanted = /** @type {HTMLElement} */ (place.cloneNode());
  wanted.append(...content.filter((part) => typeof part === "string" || part instanceof Node));
  if (wanted.isEqualNode(place)) return;
  const focused = place.querySelector(":focus")?.getAttribute("data-key");
  place.replaceChildren(...wanted.childNodes);
  const again = focused && place.querySelector(`[data-key="${focused}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
