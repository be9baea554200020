// Heaven-Nine's picture on the home page.

import { COVER, piece, placed } from "../shell/art.js";
import { domino } from "./pieces.js";

export function cover() {
  const fan = ["11", "66", "63", "44", "42"].map((name, place) => {
    const offset = place - 2;
    const box = { x: 134 + 56 * offset, y: 20 + 3.5 * offset ** 2, width: 52, height: 124 };
    return placed(domino(name), box, 5 * offset);
  });
  return piece("cover", COVER, ...fan);
}
