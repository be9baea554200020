// Shuanglu's picture, for the home page and "how to play".

import { COVER, piece, placed } from "../shell/art.js";
import { die } from "../shell/dice.js";
import { Board } from "./board.js";
import { horse } from "./pieces.js";

const START = { 24: 2, 13: 5, 8: 3, 6: 5 };

export function cover() {
  const box = { x: 8, y: 6, width: COVER.width - 16, height: COVER.height - 14 };
  const board = new Board(box, { standing: false, mirrored: false });
  const horses = [0, 1].flatMap((seat) =>
    Object.entries(START).flatMap(([point, count]) =>
      Array.from({ length: count }, (_, index) => ({
        seat,
        box: board.horseOn(seat ? 25 - Number(point) : Number(point), index, count),
      })),
    ),
  );
  horses.sort((one, other) => one.box.y - other.box.y);
  return piece(
    "cover",
    COVER,
    placed(board.art(), box),
    ...horses.map((each) => placed(horse(each.seat), each.box)),
    placed(die(4), { x: 218, y: 74, width: 26, height: 29 }, -10),
    placed(die(1), { x: 252, y: 76, width: 26, height: 29 }, 8),
  );
}
