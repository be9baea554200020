// Where each horse stands: on a point, hit, or borne off.

import { around, inset, line, middle } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { USUAL_STACK } from "./board.js";
import { BAR, OFF } from "./moves.js";
import { HORSE, horse } from "./pieces.js";

/** @import { Box, Item } from "../shell/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Progress } from "./choosing.js" */
/** @import { Step } from "./moves.js" */
/** @import { Corner, Scene, ShuangluView } from "./table.js" */

const TRAY_ROOM = 15;
const TALLY = { width: 18, height: 18 };

/**
 * @param {Scene} scene @param {Progress} progress @param {Board} board @param {Corner[]} corners
 * @returns {Item[]}
 */
export function drawHorses({ view, near }, { moves, held, horses: standing }, board, corners) {
  /** @param {number} seat @param {number} place @param {number} index @returns {Box} */
  const boxOf = (seat, place, index) => {
    if (place === OFF) return line(inset(corners[seat].tray, 3), HORSE, [TRAY_ROOM])[0][index];
    const count = Math.max(standing[seat][place], index + 1);
    return horseBox(board, seat === near, { place, index, count });
  };
  const latest = latestSteps(view, near, moves);

  const horses = standing.flatMap((side, seat) =>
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
  return [...horses, ...standing.flatMap((side, seat) => tallies(board, side, seat === near))];
}

/**
 * A horse on a point, or waiting to enter.
 * @param {Board} board @param {boolean} isNear
 * @param {{place: number, index: number, count: number}} horse In its own side's numbering.
 * @returns {Box}
 */
export function horseBox(board, isNear, { place, index, count }) {
  /** @param {number} point */
  const fromHere = (point) => (isNear ? point : 25 - point);
  if (place !== BAR) return board.horseOn(fromHere(place), index, count);
  if (!board.layout.from_hand) return onTheBar(board, board.bar(isNear), index, count);
  return board.horseOn(fromHere(12 - Math.floor(index / 2)), 2 + (index % 2), 2);
}

/**
 * Horses that crowd a point hide each other, so their number is written beside them.
 * @param {Board} board @param {number[]} side @param {boolean} isNear @returns {Item[]}
 */
function tallies(board, side, isNear) {
  return side.flatMap((count, place) => {
    if (count <= USUAL_STACK || place === OFF || place === BAR) return [];
    const point = isNear ? place : 25 - place;
    const box = around(board.onRoad(point, board.markRadius + 2), TALLY);
    const art = () => html("p", { class: "tally", "aria-hidden": "true" }, String(count));
    return [{ key: `tally:${point}`, box, look: String(count), art, layer: 85 }];
  });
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
