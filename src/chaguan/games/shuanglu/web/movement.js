// Where each horse stands: on a point, hit, or borne off.

import { TRAVEL_MS } from "../../../web/drawing/animation.js";
import { around, inset, lineUp, middle } from "../../../web/drawing/geometry.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { horseBox, thrown, USUAL_STACK } from "./board.js";
import { BAR, facing, footprint, HORSE, horse, OFF } from "./pieces.js";

/** @import { Box } from "../../../web/drawing/geometry.js" */
/** @import { Item } from "../../../web/game-client/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Corner, Scene, ShuangluView } from "./table.js" */
/** @import { Progress, Step } from "./turn.js" */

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
    if (place === OFF) return lineUp(inset(corners[seat].tray, 3), HORSE, [TRAY_ROOM])[0][index];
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
    const selectable = mayMove && held === undefined && fromTop === 0;
    const item = {
      key: `horse:${seat}:${place}:${index}`,
      box: boxOf(seat, place, index),
      art: () => horse(seat),
      twin: `horse:${seat}`,
      // A horse that is hit waits for the blow.
      delay: isReplayed && place === BAR ? turn.lasts - TRAVEL_MS / 2 : 0,
      marks: { latest: Boolean(ride) && !chosen, selectable, chosen, lifted: chosen },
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

/** @param {Scene} scene @param {Progress} progress @param {Board} board @returns {Item[]} */
export function drawDice({ view, prompt, near }, { stage }, board) {
  if (view.dice.length === 0) return [];
  // A double that is four steps is shown as four dice to the player who must spend them.
  /** @type {number[]} */
  const faces = prompt?.stages?.[0].dice ?? view.dice;
  const unplayed = [...(stage?.dice ?? faces)];
  const isNear = view.turn === near;
  const spoken = view.layout.dice === "called" ? "shuanglu.table.called" : "page.die";
  // The other side's horses come to rest before the next throw.
  const last = latestTurn(view, near, []);
  const isFresh = last.seat !== view.seat && last.number >= view.history.length - 2;
  const delay = isFresh ? last.lasts : 0;
  return thrown(board, isNear, faces).map(({ face, box, turn, art }, place) => {
    const key = `die:${view.history.length}:${place}`;
    const item = { key, box, turn, art, delay: delay + 50 * place, layer: 2 };
    if (face === undefined) return { ...item, label: say("shuanglu.table.caller") };
    const isLeft = unplayed.includes(face);
    if (isLeft) unplayed.splice(unplayed.indexOf(face), 1);
    const from = middle(board.laneAt(isNear ? 1 : 0, 1));
    const entrance = view.layout.dice === "called" ? "pop" : "tumble";
    return { ...item, label: say(spoken, { face }), marks: { dimmed: !isLeft }, from, entrance };
  });
}
