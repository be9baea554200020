// Mahjong's tiles: their bodies and backs, the wall's stacks, and what is carved on each face,
// which is 60 wide and 72 high.

import {
  centredText,
  circle,
  path,
  piece,
  rect,
  transformed,
  withLabel,
} from "../../../web/drawing/svg.js";
import { svg } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";

/** @import { Box, Size } from "../../../web/drawing/geometry.js" */

export const TILE = { width: 60, height: 80 };

/** @type {Record<string, string>} */
const PAINTS = { r: "red", g: "green", b: "blue" };

// Each row of a pattern is its height, and then each mark's paint and distance from the left.
const DOTS = [
  { radius: 13.5, rows: ["20 g30", "52 b30"] },
  { radius: 10.5, rows: ["16 b16", "36 r30", "56 g44"] },
  { radius: 10.5, rows: ["21 b17 g43", "51 g17 b43"] },
  { radius: 9.5, rows: ["17 b16 g44", "36 r30", "55 g16 b44"] },
  { radius: 9, rows: ["14 g19 g41", "39 r19 r41", "58 r19 r41"] },
  { radius: 7.6, rows: ["12 g14", "19 g30", "26 g46", "44 r20 r40", "60.5 r20 r40"] },
  { radius: 7.6, rows: ["12 b20 b40", "28 b20 b40", "44 b20 b40", "60 b20 b40"] },
  { radius: 8, rows: ["16 b13 b30 b47", "36 r13 r30 r47", "56 g13 g30 g47"] },
];
const BAMBOO = [
  { length: 27, rows: ["20 g30", "52 g30"] },
  { length: 27, rows: ["20 g30", "52 g18 g42"] },
  { length: 27, rows: ["20 g18 g42", "52 g18 g42"] },
  { length: 27, rows: ["20 g14 g46", "36 r30", "52 g14 g46"] },
  { length: 27, rows: ["20 g14 g30 g46", "52 g14 g30 g46"] },
  { length: 18.5, rows: ["15 r30", "36 g14 b30 g46", "57 g14 b30 g46"] },
  { length: 27, rows: ["20 g10 g50", "52 g10 g50"] },
  { length: 18.5, rows: ["15 g14 r30 g46", "36 g14 r30 g46", "57 g14 r30 g46"] },
];

const FLOWER_PICTURES = [plum, orchid, chrysanthemum, bamboo, willow, lotus, maple, snow];

/** Draw a tile such as `5m`. @param {string} name */
export function tile(name) {
  const isHonour = "zf".includes(name[1]);
  const label = isHonour ? say(`mahjong.corner.${name}`) : name[0];
  return piece(
    "tile",
    TILE,
    rect("shadow", 1.5, 8, 59.5, 75, 8),
    rect("bamboo-side", 1, 8, 58, 72, 7),
    rect("ivory-side", 1, 3, 58, 73, 7),
    rect("ivory", 1, 0, 58, 72, 7),
    rect("gloss", 1, 0, 58, 72, 7),
    svg("g", { class: "face" }, ...face(name)),
    centredText("label black", label, isHonour ? 5 + 6 * label.length : 9, 9.5, 16),
    rect("halo line", 1, 0, 58, 79, 8),
  );
}

/** @param {string} name */
export function tileName(name) {
  return say(`mahjong.tile.${name}`);
}

/** @param {string} name */
export function namedTile(name) {
  return withLabel(tile(name), tileName(name));
}

/** Draw a tile's bamboo back. */
export function tileBack() {
  return piece(
    "tile",
    TILE,
    rect("shadow", 1.5, 8, 59.5, 75, 8),
    rect("ivory-side", 1, 8, 58, 72, 7),
    rect("bamboo-side", 1, 3, 58, 69, 7),
    rect("bamboo", 1, 0, 58, 68, 7),
    path("grain line thick", "M15 4 V64 M27 3 V65 M35 5 V63 M47 4 V64"),
    rect("gloss", 1, 0, 58, 68, 7),
    rect("bamboo-side line thick", 1.5, 0.5, 57, 68, 7),
  );
}

/**
 * Return the shapes of a stack of one tile or two, seen from above and a little in front.
 * @param {number} height @param {Box} box
 */
export function stackShapes(height, { x, y, ...size }) {
  const unit = Math.min(size.width, size.height) / 20;
  const [width, top] = [size.width - unit, size.height - 6 * unit];
  /** @param {string} paint @param {number} drop */
  const layer = (paint, drop) => rect(paint, x + unit / 2, y + drop * unit, width, top, 2.5 * unit);
  const lower = [layer("shadow", 7.5), layer("ivory-side", 6), layer("bamboo-side", 4)];
  return height === 2 ? [...lower, layer("ivory", 2.2), layer("bamboo", 0)] : lower;
}

/** @param {number} height @param {Size} [size] */
export function wallStack(height, size = TILE) {
  return piece("stack", size, ...stackShapes(height, { ...size, x: 0, y: 0 }));
}

/** @param {string} name @returns {Element[]} */
export function face(name) {
  const number = Number(name[0]);
  switch (name[1]) {
    case "m":
      return [
        centredText("brush blue", "一二三四伍六七八九"[number - 1], 30, 19, 31),
        centredText("brush red", "萬", 30, 51, 36),
      ];
    case "p":
      return number === 1 ? greatDot() : dots(DOTS[number - 2]);
    case "s":
      return number === 1 ? bird() : [...sticks(BAMBOO[number - 2]), ...slants(number)];
    case "f":
      return flowerFace(name);
    default:
      return honour(name);
  }
}

/** @param {string[]} rows */
function parsePattern(rows) {
  return rows.flatMap((row) => {
    const [y, ...across] = row.split(" ");
    return across.map((mark) => ({
      paint: PAINTS[mark[0]],
      x: Number(mark.slice(1)),
      y: Number(y),
    }));
  });
}

/** @param {{radius: number, rows: string[]}} pattern */
function dots({ radius, rows }) {
  return parsePattern(rows).flatMap(({ paint, x, y }) => [
    circle(paint, x, y, radius),
    circle("ivory", x, y, radius * 0.7),
    circle(paint, x, y, radius * 0.58),
    circle("ivory", x, y, radius * 0.17),
  ]);
}

function greatDot() {
  const petals = Array.from({ length: 12 }, (_, place) =>
    transformed(`rotate(${30 * place} 30 36)`, circle("ivory", 30, 16.5, 2.7)),
  );
  return [
    circle("green", 30, 36, 24),
    ...petals,
    circle("ivory", 30, 36, 15),
    circle("blue line thick", 30, 36, 12.5),
    circle("red", 30, 36, 9),
    rect("ivory", 27.2, 33.2, 5.6, 5.6, 0.6),
  ];
}

/** @param {string} paint @param {number} x @param {number} y @param {number} length */
function stick(paint, x, y, length) {
  const [top, half] = [y - length / 2, length / 2];
  const joints = [top, y - 1.8, top + length - 3.6];
  return [
    rect(paint, x - 3.6, top, 7.2, length, 2),
    ...joints.map((joint) => rect(paint, x - 5.3, joint, 10.6, 3.6, 1.8)),
    path("ivory line", `M${x} ${top + 4} v${half - 6} M${x} ${y + 2} v${half - 6}`),
  ];
}

/** @param {number} x @param {number} y @param {number} length @param {number} lean */
function leaningStick(x, y, length, lean) {
  return transformed(`rotate(${lean} ${x} ${y})`, ...stick("green", x, y, length));
}

/** @param {{length: number, rows: string[]}} pattern */
function sticks({ length, rows }) {
  return parsePattern(rows).flatMap(({ paint, x, y }) => stick(paint, x, y, length));
}

/** Draw the eight's inner sticks, which make a W above an M. @param {number} number */
function slants(number) {
  if (number !== 8) return [];
  return [
    leaningStick(22.5, 22, 24, 32),
    leaningStick(37.5, 22, 24, -32),
    leaningStick(22.5, 50, 24, -32),
    leaningStick(37.5, 50, 24, 32),
  ];
}

/** Draw the one of bamboo: a sparrow on a cane. */
function bird() {
  const tail = [
    path("green", "M35 39 Q52 46 56 64 Q43 58 33 44 Z"),
    path("red", "M33 41 Q45 52 45 68 Q35 58 30 45 Z"),
    path("blue", "M36 37 Q52 38 57 51 Q45 49 35 43 Z"),
  ];
  const perch = [
    path("red line thick", "M22 45 L20 57 M28 46 L27 57"),
    leaningStick(20, 60, 30, 88),
  ];
  const body = [
    path("green", "M13 19 Q13 10 21 10 Q28 10 29 20 Q42 26 41 42", "Q30 51 19 44 Q9 36 15 25 Z"),
    path("ivory", "M17.5 27 Q13.5 36 21 42 Q26 44.5 30 44 Q19 39 17.5 27 Z"),
    path("blue", "M23 25 Q38 23 44 41 Q27 42 23 25 Z"),
    path("ivory line", "M27 28 Q32 36 39 38 M31 27.5 Q35 32 39 34"),
  ];
  const head = [
    path("red", "M13.5 15 L4 18.5 L14 21.5 Z"),
    path("red", "M19 10.5 Q22 2 31 4 Q26 6 26 8 Q30 7 33 10 Q28 10 26 13 Z"),
    circle("ivory", 19, 17, 2.8),
    circle("black", 18.6, 17, 1.5),
  ];
  return [...tail, ...perch, ...body, ...head];
}

/** @param {string} name */
function honour(name) {
  if (name === "5z") {
    return [
      rect("blue", 10, 11, 40, 52, 3),
      rect("ivory", 13, 14, 34, 46, 1),
      path("blue line thick", "M22 18 H38 L43 23 V51 L38 56 H22 L17 51 V23 Z"),
    ];
  }
  const paint = { "6z": "green", "7z": "red" }[name] ?? "black";
  return [centredText(`brush ${paint}`, say(`mahjong.character.${name}`), 30, 36, 50)];
}

/** Draw a flower, named in red, or a season, in blue. @param {string} name @returns {Element[]} */
function flowerFace(name) {
  const number = Number(name[0]);
  const paint = number <= 4 ? "red" : "blue";
  return [
    ...FLOWER_PICTURES[number - 1](),
    centredText(`brush ${paint}`, say(`mahjong.character.${name}`), 44, 15, 22),
  ];
}

/** @param {number} x @param {number} y @param {number} times @param {() => Element} shape */
function whorl(x, y, times, shape) {
  const turns = Array.from({ length: times }, (_, place) => (360 * place) / times);
  return transformed(
    `translate(${x} ${y})`,
    ...turns.map((turn) => transformed(`rotate(${turn})`, shape())),
  );
}

/**
 * Draw a pointed leaf that starts at a point and leans from the upright.
 * @param {string} paint @param {number} x @param {number} y @param {number} lean
 * @param {number} length @param {number} [width]
 */
function leaf(paint, x, y, lean, length, width = 5) {
  const outline = `M0 0 Q${width} ${-length / 2} 0 ${-length} Q${-width} ${-length / 2} 0 0 Z`;
  return transformed(`translate(${x} ${y}) rotate(${lean})`, path(paint, outline));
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
