// Chinese chess pieces: wooden discs with a red or a black character.

import {
  centredText,
  circle,
  path,
  piece,
  rect,
  transformed,
  withLabel,
} from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";

/** @import { Point } from "../../../web/drawing/geometry.js" */

export const DISC = { width: 60, height: 66 };

function body() {
  return [
    circle("shadow", 31, 37.5, 29),
    circle("boxwood-side", 30, 35, 28.5),
    circle("boxwood", 30, 29.5, 28.5),
    path(
      "grain line",
      "M8 14 Q28 20 50 11 M3 25 Q30 32 57 21",
      "M3 36 Q30 42 58 33 M9 47 Q30 52 53 45",
    ),
    circle("domed", 30, 29.5, 28.5),
  ];
}

function halo() {
  return rect("halo line", 1, 0.5, 58, 63.5, 29);
}

/** Draw a piece such as `r3`. @param {string} name */
export function disc(name) {
  const paint = name[0] === "r" ? "red" : "black";
  return piece(
    "disc",
    DISC,
    ...body(),
    circle(`${paint} line thick`, 30, 29.5, 24),
    centredText(`brush ${paint}`, say(`ta-gou-ta-doi.character.${name}`), 30, 29, 34),
    halo(),
    circle(`label ${paint}`, 9.5, 9.5, 9.5),
    centredText("label ivory", name[1], 9.5, 9.5, 15),
  );
}

/** Draw a stack of one piece or two, face down. @param {number} [height] */
export function discBack(height = 1) {
  const top = [...body(), circle("grain line thick", 30, 29.5, 24), halo()];
  if (height === 1) return piece("disc", DISC, ...top);
  return piece("disc", DISC, ...body(), transformed("translate(0 -8)", ...top));
}

/** Draw the mark of where a stack of the ring stood. */
export function emptyPlace() {
  return piece("disc", DISC, circle("shadow faint", 30, 35, 22));
}

/** @param {string} name */
export function discName(name) {
  return say(`ta-gou-ta-doi.piece.${name}`);
}

/** @param {string} name */
export function namedDisc(name) {
  return withLabel(disc(name), discName(name));
}

/**
 * Return the point at a distance from another, at an angle in whole turns.
 * @param {Point} centre @param {number} distance @param {number} turns @returns {Point}
 */
export function towards({ x, y }, distance, turns) {
  const angle = 2 * Math.PI * turns;
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}
