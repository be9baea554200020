// Chinese dice: a large red one, and a red four.

import { circle, piece, slab } from "./art.js";

export const DIE = { width: 40, height: 44 };

const FACES = [
  "   | o |   ",
  " o |   | o ",
  "o  | o |  o",
  "o o|   |o o",
  "o o| o |o o",
  "o o|o o|o o",
];

/** @param {number} face */
export function die(face) {
  const paint = face === 1 || face === 4 ? "red" : "blue";
  const radius = face === 1 ? 8 : face === 6 ? 3.7 : 4.4;
  const pips = FACES[face - 1]
    .split("|")
    .flatMap((line, row) =>
      [...line].map(
        (mark, column) => mark === "o" && circle(paint, 11 + 9 * column, 10.5 + 9 * row, radius),
      ),
    );
  return piece(
    "die",
    DIE,
    slab("shadow", 1, 5, 39, 39, 9),
    slab("ivory-side", 0, 2, 40, 40, 9),
    slab("ivory", 0, 0, 40, 39, 9),
    ...pips,
  );
}
