// What is carved on the four flowers and the four seasons, on a face 60 wide and 72 high.

import { circle, lettering, moved, path } from "../shell/art.js";
import { say } from "../shell/words.js";

const PICTURES = [plum, orchid, chrysanthemum, bamboo, willow, lotus, maple, snow];

/** @param {string} name Flowers are named in red, and seasons in blue. @returns {Element[]} */
export function flowerFace(name) {
  const number = Number(name[0]);
  const paint = number <= 4 ? "red" : "blue";
  return [
    ...PICTURES[number - 1](),
    lettering(`brush ${paint}`, say(`mahjong.character.${name}`), 44, 15, 22),
  ];
}

/**
 * A shape repeated round a point.
 * @param {number} x @param {number} y @param {number} times @param {() => Element} shape
 */
function whorl(x, y, times, shape) {
  const turns = Array.from({ length: times }, (_, place) => (360 * place) / times);
  return moved(`translate(${x} ${y})`, ...turns.map((turn) => moved(`rotate(${turn})`, shape())));
}

/**
 * A pointed leaf that starts at a point and leans from the upright.
 * @param {string} paint @param {number} x @param {number} y
 * @param {number} lean @param {number} length @param {number} [width]
 */
function leaf(paint, x, y, lean, length, width = 5) {
  const outline = `M0 0 Q${width} ${-length / 2} 0 ${-length} Q${-width} ${-length / 2} 0 0 Z`;
  return moved(`translate(${x} ${y}) rotate(${lean})`, path(paint, outline));
}

function plum() {
  /** @param {number} x @param {number} y */
  const blossom = (x, y) => [
    whorl(x, y, 5, () => circle("red", 0, -5.4, 3.9)),
    circle("ivory", x, y, 2.2),
  ];
  return [
    path("black line thick", "M8 66 Q20 56 22 42 L18 24 M21 48 Q32 50 44 44 M15 60 L34 62"),
    ...blossom(20, 31),
    ...blossom(41, 45),
    circle("red", 35, 62, 3.2),
    circle("red", 11, 47, 2.6),
  ];
}

function orchid() {
  return [
    path("green", "M27 67 Q22 42 5 40 Q19 45 25 67 Z M28 67 Q34 40 55 42 Q37 45 30 67 Z"),
    path("green", "M27 67 Q38 52 53 60 Q39 56 29 67 Z M26 67 Q16 54 7 59 Q16 57 24 67 Z"),
    path("green line thick", "M27 66 Q28 48 23 36"),
    ...[-85, -40, 5, 50, 140].map((lean) => leaf("blue", 23, 35, lean, 14, 6)),
    circle("red", 23, 35, 2.6),
  ];
}

function chrysanthemum() {
  return [
    path("green line thick", "M26 50 Q27 60 32 67"),
    leaf("green", 30, 64, 62, 20, 9),
    leaf("green", 29, 64, -80, 18, 8),
    whorl(25, 39, 14, () => leaf("red", 0, 0, 0, 17, 4)),
    circle("ivory", 25, 39, 5),
    circle("green", 25, 39, 3.4),
  ];
}

function bamboo() {
  return [
    path("green", "M18 20 h5 v14 h-5 Z M17.6 35.5 h5.6 v15 h-5.6 Z M17.2 52 h6.2 v15 h-6.2 Z"),
    ...[75, 110, 148].map((lean) => leaf("green", 26, 35, lean, 25)),
    ...[95, 125].map((lean) => leaf("green", 26, 54, lean, 20)),
    ...[-110, -150].map((lean) => leaf("green", 16, 36, lean, 14)),
  ];
}

function willow() {
  const strands = [14, 25, 36];
  return [
    path("black line thick", "M6 22 Q20 20 38 31"),
    ...strands.flatMap((x, strand) => [
      path("green line", `M${x} ${22 + 4 * strand} V64`),
      ...[0, 1, 2, 3].map((step) =>
        leaf("green", x, 26 + 3 * strand + 8 * step, step % 2 ? 150 : 210, 11, 4),
      ),
    ]),
    whorl(49, 55, 5, () => circle("red", 0, -3.6, 2.7)),
  ];
}

function lotus() {
  return [
    path("blue line thick", "M8 66 Q15 62 22 66 T36 66 T52 66"),
    path("green", "M30 58 Q42 47 55 57 Q42 63 30 58 Z"),
    path("green line thick", "M25 50 V62"),
    ...[-70, 70, -35, 35, 0].map((lean) => leaf("red", 25, 50, lean, 23 - Math.abs(lean) / 20, 9)),
  ];
}

function maple() {
  return [
    path("black line thick", "M27 50 Q28 60 35 67"),
    ...[-112, 112].map((lean) => leaf("red", 27, 51, lean, 14, 7)),
    ...[-72, 72, -36, 36].map((lean) => leaf("red", 27, 51, lean, 23, 8)),
    leaf("red", 27, 51, 0, 28, 8),
  ];
}

function snow() {
  const arm = () => path("blue line thick", "M0 0 V-19 M-5 -16 L0 -11 L5 -16");
  return [whorl(26, 46, 6, arm), circle("ivory", 26, 46, 3.4), circle("red", 26, 46, 2.2)];
}
