// Chinese dominoes: long and black, with red ones and fours.

import {
  centredText,
  circle,
  path,
  piece,
  pip,
  rect,
  transformed,
  withLabel,
} from "../../../web/drawing/svg.js";
import { svg } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";

export const DOMINO = { width: 48, height: 114 };

export const SCHOLARS = "66 11 44 31 55 33 22 65 64 61 51".split(" ");

/** @type {string[][]} */
let knights = [];

/** Set the Knights' ranks, which differ by rule set. @param {string[][]} ranks */
export function setKnightRanks(ranks) {
  knights = ranks;
}

/** @param {string} name */
export function sayRank(name) {
  const asScholar = SCHOLARS.indexOf(name) + 1;
  if (asScholar) return say("heaven-nine.rank.scholar", { rank: asScholar });
  const rank = knights.findIndex((equals) => equals.includes(name)) + 1;
  return rank ? say("heaven-nine.rank.knight", { rank }) : "";
}

// The pips of the upper half, as x,y. The lower half is the same, turned round.
const PIPS = [
  "24,19",
  "14.5,13 33.5,13",
  "13,13 24,27 35,41",
  "14.5,13 33.5,13 14.5,30 33.5,30",
  "13,13 35,13 24,27 13,41 35,41",
  "14.5,13 14.5,28 14.5,43 33.5,13 33.5,28 33.5,43",
];

/** Draw one end. Half of Heaven's pips are red. @param {number} count @param {boolean} isHeaven */
function half(count, isHeaven) {
  return PIPS[count - 1].split(" ").flatMap((spot, place) => {
    const [x, y] = spot.split(",").map(Number);
    const red = count === 1 || count === 4 || (isHeaven && place < 3);
    const radius = count === 1 ? 11 : 6.8;
    return pip(red ? "lacquer" : "ivory", x, y, radius);
  });
}

function body() {
  return [
    rect("shadow", 1.5, 6, 47.5, 111, 7),
    rect("ebony-side", 1, 4, 46, 110, 6),
    rect("ebony-edge", 1, 0, 46, 109, 6),
    rect("ebony", 1.8, 1.2, 44.4, 107.2, 5.4),
    rect("gloss faint", 1.8, 1.2, 44.4, 107.2, 5.4),
  ];
}

/** Draw a tile such as `42`. @param {string} name */
export function domino(name) {
  const [high, low] = [...name].map(Number);
  const word = say(`heaven-nine.corner.${name}`);
  const paint = SCHOLARS.includes(name) ? "brass" : "pearl";
  return piece(
    "domino",
    DOMINO,
    ...body(),
    svg(
      "g",
      { class: "face" },
      ...half(low, name === "66"),
      transformed("rotate(180 24 54.5)", ...half(high, name === "66")),
    ),
    centredText(`label ${paint}`, sayRank(name), 24, 9, 13),
    centredText(`label ${paint}`, word, 24, 101, 11.5),
    rect("halo line", 1, 0, 46, 113, 7),
  );
}

/** Draw a tile without labels, for a small place. @param {string} name */
export function bareDomino(name) {
  const art = domino(name);
  art.classList.add("unlabelled");
  return art;
}

export function dominoBack() {
  return piece(
    "domino",
    DOMINO,
    ...body(),
    rect("brass line faint", 7, 8, 34, 93, 3),
    circle("brass line faint", 24, 54.5, 9),
    path("brass line faint", "M24 49 L29.5 54.5 L24 60 L18.5 54.5 Z M24 16 V40 M24 69 V93"),
  );
}

/** Draw a tile that took a trick, on top of its stack. @param {string} name */
export function wonStack(name) {
  /** @param {number} drop @param {Element[]} shapes */
  const layer = (drop, shapes) =>
    transformed(`translate(${0.3 * drop} ${drop}) scale(0.9)`, ...shapes);
  const beneath = [12, 8, 4].map((drop) => layer(drop, body()));
  return piece("domino", DOMINO, ...beneath, layer(0, [...domino(name).children]));
}

/** @param {string} name */
export function dominoName(name) {
  return say("heaven-nine.table.spoken", { tile: name, high: name[0], low: name[1] });
}

/** @param {string} name */
export function namedDomino(name) {
  return withLabel(bareDomino(name), dominoName(name));
}
