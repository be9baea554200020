// Chinese dice: a large red one, and a red four.

import { circle, piece, pip, slab } from "./art.js";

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
  const radius = { 1: 9, 4: 5.2, 6: 3.9 }[face] ?? 4.5;
  // The pips of a Chinese die huddle near its middle.
  const apart = face === 4 || face === 2 ? 7 : 9;
  const pips = FACES[face - 1].split("|").flatMap((line, row) =>
    [...line].flatMap((mark, column) => {
      const [x, y] = [20 + apart * (column - 1), 19.5 + apart * (row - 1)];
      return mark === "o" ? pip(paint, x, y, radius) : [];
    }),
  );
  return piece(
    "die",
    DIE,
    slab("shadow", 1, 6, 40, 39, 10),
    slab("ivory-side", 0, 2, 40, 41, 10),
    slab("ivory", 0, 0, 40, 39, 10),
    circle("domed", 20, 19.5, 19.5),
    ...pips,
  );
}
