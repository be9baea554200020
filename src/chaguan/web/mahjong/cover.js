// Mahjong's picture on the home page.

import { COVER, piece, placed } from "../shell/art.js";
import { tile, wallStack } from "./pieces.js";

export function cover() {
  const wall = Array.from({ length: 9 }, (_, place) =>
    placed(wallStack(place < 7 ? 2 : 1), { x: 34 + 28 * place, y: 10, width: 28, height: 37 }),
  );
  const hand = ["5p", "8m", "1s", "6z", "7z"].map((name, place) => {
    const offset = place - 2;
    const box = { x: 131 + 58 * offset, y: 66 + 4 * offset ** 2, width: 58, height: 77 };
    return placed(tile(name), box, 7 * offset);
  });
  return piece("cover", COVER, ...wall, ...hand);
}
