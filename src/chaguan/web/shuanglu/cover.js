// Shuanglu's picture, for the home page.

import { picture } from "./exhibit.js";

/** @type {Record<number, number>} */
const START = { 24: 2, 13: 5, 8: 3, 6: 5 };

export function cover() {
  const start = Array.from({ length: 26 }, (_, place) => START[place] ?? 0);
  return picture({
    layout: { start, dice: "cubes", gate: null, from_hand: false, bears_off: true, pattern: null },
    throw: [4, 1],
  });
}
