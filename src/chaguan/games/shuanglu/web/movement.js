// Where each horse stands: on a point, hit, or borne off.

import { around, inset, line, middle } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { TRAVEL_MS } from "../shell/motion.js";
import { USUAL_STACK } from "./board.js";
import { BAR, facing, OFF } from "./moves.js";
import { footprint, HORSE, horse } from "./pieces.js";

/** @import { Box, Item } from "../shell/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Progress } from "./choosing.js" */
/** @import { Step } from "./moves.js" */
/** @import { Corner, Scene, ShuangluView } from "./table.js" */

/** @typedef {{stops: number[], delay: number}} Ride One horse's part of a turn. */
/** @typedef {{seat: number, number: number, rides: Ride[], lasts: number}} Turn */

const TRAY_ROOM = 15;
const STEP_MS = TRAVEL_MS + 60;

/**
 * @param {Scene} scene @param {Progress} progress @param {Board} board @param {Corner[]} corners
 * @returns {Item[]}
 */
export function drawHorses({ view, near }, progress, board, corners) {
  const { moves, held, stage, horses: standing } = progress;
  /** @param {number} seat @param {number} place @param {number} index @returns {Box} */
  const boxOf = (seat, place, index) => {
    if (place === OFF) return line(inset(corners[seat].tray, 3), HORSE, [TRAY_ROOM])[0][index];
    const count = Math.max(standing[seat][place], index + 1);
    return horseBox(board, seat === near, { place, index, count });
  };
  const turn = latestTurn(view, near, moves);
  // The player has seen their own steps made, one by one.
  const isReplayed = turn.seat !== view.seat;

  /** @param {number} seat @param {number} place @param {number} index @returns {Item} */
  const draw = (seat, place, index) => {
    const fromTop = standing[seat][place] - 1 - index;
    const rides = seat === turn.seat ? turn.rides : [];
    const ride = rides.filter(({ stops }) => stops.at(-1) === place).at(-1 - fromTop);
    const chosen = seat === near && place === held && fromTop === 0;
    const mayMove = seat === near && stage?.steps.some(({ start }) => start === place);
    const inviting = mayMove && held === undefined && fromTop === 0;
    const item = {
      key: `horse:${seat}:${place}:${index}`,
      box: boxOf(seat, place, index),
      art: () => horse(seat),
      twin: `horse:${seat}`,
      // A horse that is hit waits for the blow.
      delay: isReplayed && place === BAR ? turn.lasts - TRAVEL_MS / 2 : 0,
      marks: { latest: Boolean(ride) && !chosen, inviting, chosen, lifted: chosen },
      layer: 3,
    };
    if (!ride || !isReplayed) return item;
    const stops = ride.stops.slice(0, -1);
    const route = stops.map((stop) => middle(boxOf(seat, stop, standing[seat][stop])));
    return { ...item, key: `${item.key}:${turn.number}`, route, delay: ride.delay };
  };

  const horses = standing.flatMap((side, seat) =>
    side.flatMap((count, place) =>
      Array.from({ length: count }, (_, index) => draw(seat, place, index)),
    ),
  );
  const starts = [...new Set(turn.rides.map(({ stops }) => stops[0]))];
  const footprints = starts
    .filter((start) => start !== BAR && standing[1 - turn.seat][facing(start)] === 0)
    .flatMap((start) => {
      const point = turn.seat === near ? start : facing(start);
      const box = board.behindHorsesOn(point, standing[turn.seat][start]);
      return box ? [{ key: `left:${point}`, box, art: footprint, layer: 2 }] : [];
    });
  const tallies = standing.flatMap((side, seat) => crowds(board, side, seat === near));
  return [...footprints, ...horses, ...tallies];
}

/**
 * A horse on a point, or waiting to enter.
 * @param {Board} board @param {boolean} isNear
 * @param {{place: number, index: number, count: number}} horse In its own side's numbering.
 * @returns {Box}
 */
export function horseBox(board, isNear, { place, index, count }) {
  /** @param {number} point */
  const fromHere = (point) => (isNear ? point : facing(point));
  if (place !== BAR) return board.horseOn(fromHere(place), index, count);
  if (!board.layout.from_hand) return board.horseOnBar(isNear, index, count);
  return board.horseOn(fromHere(12 - (Math.floor(index / 2) % 6)), 2 + (index % 2), USUAL_STACK);
}

/**
 * Horses that crowd a point are small, so their number is written beside them.
 * @param {Board} board @param {number[]} side @param {boolean} isNear @returns {Item[]}
 */
function crowds(board, side, isNear) {
  const width = board.clearance;
  return side.flatMap((count, place) => {
    if (count <= USUAL_STACK || place === OFF || place === BAR) return [];
    const point = isNear ? place : facing(place);
    const box = around(board.onRoad(point, width / 2 - 1), { width, height: width });
    const art = () => html("p", { class: "counter", "aria-hidden": "true" }, String(count));
    return [{ key: `tally:${point}`, box, look: String(count), art, layer: 4 }];
  });
}

/**
 * The turn to mark: the one being made, or else the last one played.
 * @param {ShuangluView} view @param {number} near @param {Step[][]} moves @returns {Turn}
 */
export function latestTurn({ history }, near, moves) {
  const number = history.findLastIndex(({ values }) => values.steps);
  const made = moves.flat().map(({ start, end }) => [start, end]);
  /** @type {{seat?: number, steps?: number[][]}} */
  const { seat = near, steps = made } = made.length ? {} : (history[number]?.values ?? {});

  /** @type {number[][]} */
  const ways = [];
  for (const [start, end] of steps) {
    const way = ways.findLast((stops) => stops.at(-1) === start);
    if (way) way.push(end);
    else ways.push([start, end]);
  }
  let lasts = 0;
  const rides = ways.map((stops) => {
    const ride = { stops, delay: lasts };
    lasts += (stops.length - 1) * STEP_MS;
    return ride;
  });
  return { seat, number, rides, lasts };
}
