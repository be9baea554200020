// A Heaven-Nine action as advice: in words, and on the tiles that it uses.

import { handKeys } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { bareDomino } from "./pieces.js";

/** @import { Description } from "../shell/types.js" */
/** @import { HeavenNineView } from "./table.js" */

/** @param {string} action Such as `play 44 44`. @returns {Description} */
export function describe(action) {
  const [verb, ...tiles] = action.split(" ");
  const words = verb === "play" ? "play" : "put-down";
  return {
    text: say(`heaven-nine.table.${words}-tiles`, { tiles }),
    pieces: tiles.map(bareDomino),
  };
}

/** @param {string} action @returns {string[]} */
export function keysOf(action) {
  return handKeys(action.split(" ").slice(1));
}

/** @param {string} action @param {HeavenNineView} view @returns {number[]} Places in the hand. */
export function choiceFor(action, { hand }) {
  const keys = handKeys(hand);
  return keysOf(action).map((key) => keys.indexOf(key));
}
