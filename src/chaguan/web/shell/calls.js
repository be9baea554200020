// A call such as "Pung!", which shows for a moment over the table. A tap puts it away.

import { html } from "./dom.js";

/** @import { Box, GameEvent, Item } from "./types.js" */

const OVER_EVERY_PIECE = 95;

/**
 * The latest event of a kind, unless play has moved on from it.
 * @param {GameEvent[]} history @param {RegExp} kind Of its code.
 */
export function justCalled(history, kind) {
  const number = history.findLastIndex(({ code }) => kind.test(code));
  if (number < 0 || number < history.length - 2) return undefined;
  return { ...history[number], key: `call:${number}` };
}

/** @param {string} key @param {string} text @param {Box} box @returns {Item} */
export function callOut(key, text, box, { isLong = false } = {}) {
  const art = () => {
    // Its event is read aloud already.
    const call = html("p", { class: isLong ? "call long" : "call", "aria-hidden": "true" }, text);
    call.addEventListener("click", () => call.remove());
    return call;
  };
  return { key, box, art, layer: OVER_EVERY_PIECE };
}
