// Shuanglu's bottle-shaped horses, the counting sticks that are its tokens, and Dashi's gates.

import { circle, moved, path, piece, slab } from "../shell/art.js";

export const HORSE = { width: 26, height: 48 };
export const GATES = { width: 48, height: 42 };
export const SIDES = ["white", "black"];

const OUTLINE = [
  "M13 1 C17.5 1 17.8 6.5 15.2 8 L15.4 15",
  "C16 21 23.5 22 23.8 30 L24.4 42 C24 48 2 48 1.6 42",
  "L2.2 30 C2.5 22 10 21 10.6 15 L10.8 8 C8.2 6.5 8.5 1 13 1 Z",
];
const SHADED_SIDE = [
  "M15.3 12 L15.4 15 C16 21 23.5 22 23.8 30 L24.4 42",
  "C24 45 20 46 17 46.3 C20 38 20 28 17 23 C15 20 14.5 16 15.3 12 Z",
];
const GLINT = "M10.5 21 C6 25 5 29 5 40 L7.5 41 C7.2 31 8 26 10.5 21 Z";
const BANDS = "M10.8 9.5 Q13 10.8 15.2 9.5 M2 36.5 Q13 41.5 24 36.5";

/** @param {number} seat */
export function horse(seat) {
  const [body, shade, edge, band] =
    seat === 0
      ? ["ivory", "ivory-side", "rosewood", "red"]
      : ["ebony", "ebony-side", "ebony-edge", "brass"];
  return piece(
    "horse",
    HORSE,
    slab("shadow", 2, 38, 26, 11, 6),
    path(body, ...OUTLINE),
    path(shade, ...SHADED_SIDE),
    path("shine", GLINT),
    path(`${band} line`, BANDS),
    path(`${edge} line`, ...OUTLINE),
  );
}

/** @param {number} count They lie in bundles of five. */
export function tokenSticks(count) {
  const sticks = Array.from({ length: count }, (_, place) =>
    moved(
      `translate(${7 * place + 5 * Math.floor(place / 5)} 0)`,
      slab("shadow", 1, 1.5, 5, 40, 2),
      slab("ivory", 0, 0, 5, 40, 2),
      slab("red", 0, 6, 5, 3),
      slab("red", 0, 31, 5, 3),
    ),
  );
  return piece("tokens", { width: 8 * Math.max(count, 1), height: 42 }, ...sticks);
}

/** @param {boolean} open */
export function gates(open) {
  const doors = open
    ? [path("red", "M10 15 L15 18 V38 L10 41 Z M38 15 L33 18 V38 L38 41 Z")]
    : [
        slab("red", 10, 15, 28, 26),
        path("rosewood line", "M24 15 V41"),
        slab("brass", 13, 26, 22, 3.5, 1),
        ...[15, 20, 28, 33].flatMap((x) => [20, 35].map((y) => circle("brass", x, y, 1.1))),
      ];
  return piece(
    "gates",
    GATES,
    slab("shadow", 5, 12, 41, 32, 3),
    slab("ivory-side", 5, 10, 38, 31, 1),
    slab("jade", 10, 15, 28, 26),
    ...doors,
    path("ebony", "M0 8 Q9 8 13 1 H35 Q39 8 48 8 Q46 13 42 13 H6 Q2 13 0 8 Z"),
    path("brass line", "M13 1.5 H35"),
  );
}
