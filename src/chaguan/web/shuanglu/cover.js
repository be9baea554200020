// Shuanglu's picture on the home page: the board, with horses and dice standing before it.

import { COVER, piece, placed } from "../shell/art.js";
import { scaled } from "../shell/boxes.js";
import { DIE, die } from "../shell/dice.js";
import { Board } from "./board.js";
import { boardArt } from "./inlay.js";
import { HORSE, horse } from "./pieces.js";

/** @type {import("./table.js").Layout} */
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

export function cover() {
  const box = { x: 10, y: 14, width: COVER.width - 20, height: COVER.height - 28 };
  const board = new Board(box, { standing: false, mirrored: false, layout: PLAIN });
  const horses = HORSES.map(([seat, x, y]) => placed(horse(seat), { x, y, ...scaled(HORSE, 48) }));
  return piece(
    "cover",
    COVER,
    placed(boardArt(board), box),
    ...horses,
    placed(die(4), { x: 146, y: 80, ...scaled(DIE, 36) }, -14),
    placed(die(1), { x: 184, y: 112, ...scaled(DIE, 36) }, 12),
  );
}
