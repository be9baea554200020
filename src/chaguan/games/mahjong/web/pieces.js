// What is carved on each tile, on a face 60 wide and 72 high.

import { circle, lettering, moved, path, slab } from "../shell/art.js";
import { say } from "../shell/words.js";
import { flowerFace } from "./flowers.js";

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

/** @param {string} name Such as `5m`. @returns {Element[]} */
export function face(name) {
  const number = Number(name[0]);
  switch (name[1]) {
    case "m":
      return [
        lettering("brush blue", "一二三四伍六七八九"[number - 1], 30, 19, 31),
        lettering("brush red", "萬", 30, 51, 36),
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
function marks(rows) {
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
  return marks(rows).flatMap(({ paint, x, y }) => [
    circle(paint, x, y, radius),
    circle("ivory", x, y, radius * 0.7),
    circle(paint, x, y, radius * 0.58),
    circle("ivory", x, y, radius * 0.17),
  ]);
}

function greatDot() {
  const petals = Array.from({ length: 12 }, (_, place) =>
    moved(`rotate(${30 * place} 30 36)`, circle("ivory", 30, 16.5, 2.7)),
  );
  return [
    circle("green", 30, 36, 24),
    ...petals,
    circle("ivory", 30, 36, 15),
    circle("blue line thick", 30, 36, 12.5),
    circle("red", 30, 36, 9),
    slab("ivory", 27.2, 33.2, 5.6, 5.6, 0.6),
  ];
}

/** @param {string} paint @param {number} x @param {number} y @param {number} length */
function stick(paint, x, y, length) {
  const [top, half] = [y - length / 2, length / 2];
  const joints = [top, y - 1.8, top + length - 3.6];
  return [
    slab(paint, x - 3.6, top, 7.2, length, 2),
    ...joints.map((joint) => slab(paint, x - 5.3, joint, 10.6, 3.6, 1.8)),
    path("ivory line", `M${x} ${top + 4} v${half - 6} M${x} ${y + 2} v${half - 6}`),
  ];
}

/** @param {number} x @param {number} y @param {number} length @param {number} lean */
function leaningStick(x, y, length, lean) {
  return moved(`rotate(${lean} ${x} ${y})`, ...stick("green", x, y, length));
}

/** @param {{length: number, rows: string[]}} pattern */
function sticks({ length, rows }) {
  return marks(rows).flatMap(({ paint, x, y }) => stick(paint, x, y, length));
}

/**
 * The eight's inner sticks lean together, making a W above an M.
 * @param {number} number
 */
function slants(number) {
  if (number !== 8) return [];
  return [
    leaningStick(22.5, 22, 24, 32),
    leaningStick(37.5, 22, 24, -32),
    leaningStick(22.5, 50, 24, -32),
    leaningStick(37.5, 50, 24, 32),
  ];
}

/** The one of bamboo: a sparrow on a cane. */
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
      slab("blue", 10, 11, 40, 52, 3),
      slab("ivory", 13, 14, 34, 46, 1),
      path("blue line thick", "M22 18 H38 L43 23 V51 L38 56 H22 L17 51 V23 Z"),
    ];
  }
  const paint = { "6z": "green", "7z": "red" }[name] ?? "black";
  return [lettering(`brush ${paint}`, say(`mahjong.character.${name}`), 30, 36, 50)];
}
