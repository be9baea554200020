// Shuanglu's pictures in its book: horses, dice, and boards as White sees them.

import { inGroups } from "../book/groups.js";
import { moved, named, path, piece } from "../shell/art.js";
import { middle } from "../shell/boxes.js";
import { die } from "../shell/dice.js";
import { say } from "../shell/words.js";
import { Board } from "./board.js";
import { calledNumber } from "./dice.js";
import { onTheBoard, setOut } from "./exhibit.js";
import { horseBox } from "./horses.js";
import { BAR, facing, OFF } from "./moves.js";
import { horse, SIDES } from "./pieces.js";

/** @import { Point } from "../shell/types.js" */
/** @import { Layout } from "./table.js" */

/**
 * @typedef {object} Position
 * @property {Layout} layout
 * @property {number[][]} horses By seat and place.
 * @property {number[]} [throw]
 * @property {number[]} [lit] The points of a pattern.
 * @property {number[][]} [steps] White's play, as each step's start and end.
 */

const BOX = { x: 0, y: 0, width: 330, height: 310 };

/** @param {Position | {dice: number[]} | {call: number[]} | {seats: number[]}} picture */
export function draw(picture) {
  if ("dice" in picture) return inGroups([picture.dice], die, (face) => say("book.die", { face }));
  if ("call" in picture) {
    return inGroups([picture.call], calledNumber, (face) => say("shuanglu.table.called", { face }));
  }
  if ("seats" in picture) {
    return inGroups([picture.seats], horse, (seat) => say("book.horse", { side: SIDES[seat] }));
  }
  return named(position(picture), say("book.board", { names: stacksInWords(picture) }));
}

/** @param {Position} position */
function position({ layout, horses, throw: dice = [], lit = [], steps = [] }) {
  const board = new Board(BOX, { standing: false, mirrored: false, layout });
  const shapes = setOut(board, { horses, dice, lit });
  return piece("position", BOX, ...shapes, ...arrows(board, horses[0], steps));
}

/** @param {Position} position Points are in White's numbering, as the board shows them. */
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

/** @param {Point} from @param {Point} to It bows towards the middle of the board. */
function arrow(from, to) {
  const halfway = (from.y + to.y) / 2;
  const bend = { x: (from.x + to.x) / 2, y: halfway + 30 * Math.sign(BOX.height / 2 - halfway) };
  const turn = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const curve = `M${from.x} ${from.y} Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  /** @param {string} paint */
  const stroke = (paint) => [
    path(paint, curve),
    moved(`translate(${to.x} ${to.y}) rotate(${turn})`, path(paint, "M-6 -3.5 L0 0 L-6 3.5")),
  ];
  return [...stroke("arrow-edge line"), ...stroke("arrow line")];
}
