// Shuanglu's bottle-shaped horses, the counting sticks that are its tokens, and Dashi's gates.

import { circle, moved, path, piece, slab } from "../shell/art.js";

export const HORSE = { width: 30, height: 46 };
export const GATES = { width: 48, height: 42 };
export const SIDES = ["white", "black"];

const OUTLINE = [
  "M15 1 C19.5 1 20 5.2 17.8 6.6 L18.2 13",
  "C18.6 18 27.6 17.6 27.6 25 L26.2 40.4 C26 45.6 4 45.6 3.8 40.4",
  "L2.4 25 C2.4 17.6 11.4 18 11.8 13 L12.2 6.6 C10 5.2 10.5 1 15 1 Z",
];
const BANDS = [
  "M12.2 7.6 Q15 9 17.8 7.6",
  "M2.7 25.5 Q15 31 27.3 25.5",
  "M3.6 37.5 Q15 42.5 26.4 37.5",
];

/** @param {number} seat */
export function horse(seat) {
  const [body, edge, band] = seat ? ["ebony", "ebony-edge", "brass"] : ["ivory", "rosewood", "red"];
  return piece(
    "horse",
    HORSE,
    slab("shadow", 3, 36, 27, 11, 6),
    path("halo line", ...OUTLINE),
    path(body, ...OUTLINE),
    path(`${band} line`, ...BANDS),
    path("turned", ...OUTLINE),
    path(`${edge} line fine`, ...OUTLINE),
  );
}

/** Where a horse has just stood. */
export function footprint() {
  return piece("footprint", HORSE, path("ivory line dotted", ...OUTLINE));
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
