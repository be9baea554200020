// A small picture of a board, with both sides set out alike.

import { COVER, piece, placed, slab } from "../shell/art.js";
import { Board } from "./board.js";
import { thrown } from "./dice.js";
import { horseBox } from "./horses.js";
import { boardArt } from "./inlay.js";
import { gates, horse } from "./pieces.js";

/** @import { Layout } from "./table.js" */

/** @param {{layout: Layout, throw: number[], shape?: number[]}} exhibit `shape` is lit up. */
export function picture({ layout, throw: dice, shape = [] }) {
  const box = { x: 8, y: 6, width: COVER.width - 16, height: COVER.height - 14 };
  const board = new Board(box, { standing: false, mirrored: false, layout });
  const horses = [0, 1].flatMap((seat) =>
    layout.start.flatMap((count, place) =>
      Array.from({ length: count }, (_, index) => ({
        seat,
        box: horseBox(board, seat === 0, { place, index, count }),
      })),
    ),
  );
  const lit = shape.map((point) => {
    const { x, y, width, height } = board.road(point);
    return slab("lit", x, y, width, height, 3);
  });
  return piece(
    "cover",
    COVER,
    placed(boardArt(board), box),
    ...lit,
    layout.gate !== null && placed(gates(false), board.gates),
    ...horses.map((each) => placed(horse(each.seat), each.box)),
    ...thrown(board, true, dice).map(({ art, box, turn }) => placed(art(), box, turn)),
  );
}
