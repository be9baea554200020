// Where each horse stands: on a point, hit, or borne off.

import { around, inset, line, middle } from "../shell/boxes.js";
import { BAR, OFF } from "./moves.js";
import { HORSE, horse } from "./pieces.js";

/** @import { Box, Item } from "../shell/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Progress } from "./choosing.js" */
/** @import { Step } from "./moves.js" */
/** @import { Corner, Scene, ShuangluView } from "./table.js" */

const HORSES = 15;

/**
 * @param {Scene} scene @param {Progress} progress @param {Board} board @param {Corner[]} corners
 * @returns {Item[]}
 */
export function drawHorses({ view, near }, { moves, held, horses: standing }, board, corners) {
  /** @param {number} seat @param {number} place @param {number} index @returns {Box} */
  const boxOf = (seat, place, index) => {
    const count = Math.max(standing[seat][place], index + 1);
    if (place === OFF) return line(inset(corners[seat].tray, 3), HORSE, [HORSES])[0][index];
    if (place === BAR) return onTheBar(board, corners[seat].bar, index, count);
    return board.horseOn(seat === near ? place : 25 - place, index, count);
  };
  const latest = latestSteps(view, near, moves);

  return standing.flatMap((side, seat) =>
    side.flatMap((count, place) => {
      const arrivals = seat === latest.seat ? latest.steps.filter(([, end]) => end === place) : [];
      const leavers = seat === latest.seat ? latest.steps.filter(([start]) => start === place) : [];
      return Array.from({ length: count }, (_, index) => {
        const arrival = arrivals.slice(leavers.length)[count - 1 - index];
        const box = boxOf(seat, place, index);
        const chosen = seat === near && place === held && index === count - 1;
        return {
          key: `horse:${seat}:${place}:${index}`,
          box,
          art: () => horse(seat),
          from: arrival && middle(boxOf(seat, arrival[0], side[arrival[0]])),
          marks: { latest: Boolean(arrival) && !chosen, chosen, lifted: chosen },
          // A horse lower on the screen is nearer, and stands in front.
          layer: 2 + Math.round((80 * box.y) / (board.box.y + board.box.height + 100)),
        };
      });
    }),
  );
}

/** @param {Board} board @param {Box} bar @param {number} index @param {number} count */
function onTheBar(board, bar, index, count) {
  const { x, y } = middle(bar);
  const room = Math.max(bar.width - board.horseSize.width, 0);
  const step = Math.min(board.horseSize.width, room / Math.max(count - 1, 1));
  return around({ x: x + (index - (count - 1) / 2) * step, y }, board.horseSize);
}

/**
 * The steps to mark: those of the turn being made, or else of the last one played.
 * @param {ShuangluView} view @param {number} near @param {Step[][]} moves
 * @returns {{seat: number | undefined, steps: number[][]}}
 */
function latestSteps(view, near, moves) {
  if (moves.length)
    return { seat: near, steps: moves.flat().map(({ start, end }) => [start, end]) };
  const last = view.history.findLast(({ values }) => values.steps)?.values;
  return { seat: last?.seat, steps: last?.steps ?? [] };
}
