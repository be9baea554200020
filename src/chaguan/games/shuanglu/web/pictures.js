// Shuanglu's pictures: its cover, each rule set's start, and the book's horses, dice and boards.

import { middle, scaled } from "../../../web/drawing/geometry.js";
import {
  COVER,
  DIE,
  die,
  embedded,
  inGroups,
  path,
  piece,
  transformed,
  withLabel,
} from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";
import { Board, boardArt, horseBox, layOutDice, paintBox } from "./board.js";
import { BAR, calledNumber, facing, gates, HORSE, horse, OFF, SIDES } from "./pieces.js";

/** @import { Point } from "../../../web/drawing/geometry.js" */
/** @import { Layout } from "./types.js" */

/**
 * @typedef {object} Position
 * @property {Layout} layout
 * @property {number[][]} horses By seat and place.
 * @property {number[]} [throw]
 * @property {number[]} [lit] The points of a pattern.
 * @property {number[][]} [steps] White's play, as each step's start and end.
 */

const BOX = { x: 0, y: 0, width: 330, height: 310 };

/** @type {Layout} */
const PLAIN = {
  start: [],
  dice: "cubes",
  gate: null,
  from_hand: false,
  bears_off: true,
  pattern: null,
};

/** Each horse's side, and its top left corner. */
const HORSES = [
  [1, 232, 26],
  [1, 192, 38],
  [0, 66, 34],
  [0, 26, 52],
  [1, 246, 72],
  [0, 84, 74],
];

/** @param {Position | {dice: number[]} | {call: number[]} | {seats: number[]}} picture */
export function bookPicture(picture) {
  if ("dice" in picture) return inGroups([picture.dice], die, (face) => say("book.die", { face }));
  if ("call" in picture) {
    return inGroups([picture.call], calledNumber, (face) => say("shuanglu.table.called", { face }));
  }
  if ("seats" in picture) {
    return inGroups([picture.seats], horse, (seat) => say("book.horse", { side: SIDES[seat] }));
  }
  return withLabel(position(picture), say("book.board", { names: stacksInWords(picture) }));
}

/** @param {Position} position */
function position({ layout, horses, throw: dice = [], lit = [], steps = [] }) {
  const board = new Board(BOX, { standing: false, mirrored: false, layout });
  const shapes = positionShapes(board, { horses, dice, lit });
  return piece("position", BOX, ...shapes, ...arrows(board, horses[0], steps));
}

/** Describe the horses, by White's numbering of the points. @param {Position} position */
function stacksInWords({ layout, horses }) {
  return onTheBoard(horses).map(({ seat, place, count }) => {
    const side = SIDES[seat];
    if (place !== BAR) {
      const point = seat === 0 || layout.from_hand ? place : facing(place);
      return say("shuanglu.table.point", { point, count, side });
    }
    return say(layout.from_hand ? "shuanglu.in-hand" : "shuanglu.table.bar", { side, count });
  });
}

/** @param {Board} board @param {number[]} white @param {number[][]} steps */
function arrows(board, white, steps) {
  const counts = [...white];
  /** @param {number} place */
  const top = (place) => {
    const count = counts[place];
    return middle(horseBox(board, true, { place, index: count - 1, count }));
  };
  return steps.flatMap(([start, end]) => {
    const from = top(start);
    counts[start] -= 1;
    counts[end] += 1;
    return arrow(from, end === OFF ? { x: BOX.width - 2, y: from.y - board.slot } : top(end));
  });
}

/** Draw an arrow that bows towards the middle. @param {Point} from @param {Point} to */
function arrow(from, to) {
  const halfway = (from.y + to.y) / 2;
  const bend = { x: (from.x + to.x) / 2, y: halfway + 30 * Math.sign(BOX.height / 2 - halfway) };
  const turn = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const curve = `M${from.x} ${from.y} Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  /** @param {string} paint */
  const stroke = (paint) => [
    path(paint, curve),
    transformed(`translate(${to.x} ${to.y}) rotate(${turn})`, path(paint, "M-6 -3.5 L0 0 L-6 3.5")),
  ];
  return [...stroke("arrow-edge line"), ...stroke("arrow line")];
}

/**
 * Draw a rule set's start, with the points of `shape` lit up.
 * @param {{layout: Layout, throw: number[], shape?: number[]}} exhibit
 */
export function ruleSetPicture({ layout, throw: dice, shape = [] }) {
  const box = { x: 8, y: 6, width: COVER.width - 16, height: COVER.height - 14 };
  const board = new Board(box, { standing: false, mirrored: false, layout });
  const horses = [layout.start, layout.start];
  return piece("cover", COVER, ...positionShapes(board, { horses, dice, lit: shape }));
}

/** @param {Board} board @param {{horses: number[][], dice: number[], lit: number[]}} position */
function positionShapes(board, { horses, dice, lit }) {
  const lights = lit.map((point) => paintBox("lit", board.road(point), 3));
  const standing = onTheBoard(horses).flatMap(({ seat, place, count }) =>
    Array.from({ length: count }, (_, index) =>
      embedded(horse(seat), horseBox(board, seat === 0, { place, index, count })),
    ),
  );
  const lying = dice.length ? layOutDice(board, true, dice) : [];
  return [
    embedded(boardArt(board), board.box),
    ...lights,
    board.layout.gate !== null && embedded(gates(false), board.gates),
    ...standing,
    ...lying.map(({ art, box, turn }) => embedded(art(), box, turn)),
  ];
}

/** List the stacks that are not borne off. @param {number[][]} horses */
function onTheBoard(horses) {
  const stacks = horses.flatMap((side, seat) =>
    side.map((count, place) => ({ seat, place, count })),
  );
  return stacks.filter(({ place, count }) => count && place !== OFF);
}

export function cover() {
  const box = { x: 10, y: 14, width: COVER.width - 20, height: COVER.height - 28 };
  const board = new Board(box, { standing: false, mirrored: false, layout: PLAIN });
  const horses = HORSES.map(([seat, x, y]) =>
    embedded(horse(seat), { x, y, ...scaled(HORSE, 48) }),
  );
  return piece(
    "cover",
    COVER,
    embedded(boardArt(board), box),
    ...horses,
    embedded(die(4), { x: 146, y: 80, ...scaled(DIE, 36) }, -14),
    embedded(die(1), { x: 184, y: 112, ...scaled(DIE, 36) }, 12),
  );
}
