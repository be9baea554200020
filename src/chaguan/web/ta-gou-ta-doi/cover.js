// Ta Gou Ta Doi's picture on the home page.

import { COVER, piece, placed } from "../shell/art.js";
import { disc, discBack } from "./pieces.js";

export function cover() {
  const ring = [-3, 3, -2, 2, -1, 1, 0].map((offset) => {
    const box = { x: 141 + 40 * offset, y: 14 + 3.6 * offset ** 2, width: 38, height: 42 };
    return placed(discBack(2), box);
  });
  const sets = [
    placed(disc("r1"), { x: 24, y: 98, width: 64, height: 70 }),
    placed(disc("b8"), { x: 87, y: 84, width: 64, height: 70 }),
    placed(disc("r2"), { x: 169, y: 84, width: 64, height: 70 }),
    placed(disc("b2"), { x: 232, y: 98, width: 64, height: 70 }),
  ];
  return piece("cover", COVER, ...ring, ...sets);
}
