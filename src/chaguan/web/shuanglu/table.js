// The Shuanglu table: the board, the horses and dice on it, and each side's tray.

import { around, Cloth, clamp, inset, line, middle, scaled } from "../shell/boxes.js";
import { DIE, die } from "../shell/dice.js";
import { html } from "../shell/dom.js";
import { group } from "../shell/help.js";
import { isTall, plateSize } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { Board } from "./board.js";
import { cover } from "./cover.js";
import { afterSteps, BAR, OFF, waysFrom, written } from "./moves.js";
import { HORSE, horse, SIDES, tokenSticks } from "./pieces.js";

/** @import { Box, Button, Frame, Item, View } from "../shell/types.js" */
/** @import { Stage, Step } from "./moves.js" */

/** @typedef {View & {horses: number[][], pips: number[], dice: number[]}} ShuangluView */
/** @typedef {{moves: Step[][], held?: number}} Choice The moves so far, and the horse in hand. */
/** @typedef {import("../shell/types.js").Scene<ShuangluView, Choice>} Scene */

/**
 * The turn as it stands on the screen.
 * @typedef {object} Progress
 * @property {Step[][]} moves
 * @property {number | undefined} held
 * @property {Stage | undefined} stage
 * @property {Map<number, Step[]>} ways
 * @property {number[][]} horses
 */

/** @typedef {{plate: Box, tokens: Box, tray: Box, bar: Box}} Corner One side's places off the points. */

const HORSES = 15;
const POINTS = Array.from({ length: 24 }, (_, place) => place + 1);

/** @param {Scene} scene @returns {Frame} */
export function draw(scene) {
  const { view, near } = scene;
  const { board, corners } = layOut(scene);
  const progress = progressOf(scene);
  const sides = SIDES.flatMap((side, seat) => {
    const pips = progress.stage?.pips[seat === near ? 0 : 1] ?? view.pips[seat];
    const { plate, tokens } = corners[seat];
    const count = view.totals[seat];
    const label = say("shuanglu.table.tokens", { count });
    return [
      scene.plate(seat, plate, say("shuanglu.pips", { side, pips })),
      { key: `tokens:${seat}`, box: tokens, look: label, label, art: () => tokenSticks(count) },
    ];
  });
  const look = JSON.stringify(board.box);
  const items = [
    { key: "board", box: board.box, look, art: () => board.art() },
    ...sides,
    ...spots(scene, progress, board, corners),
    ...horses(scene, progress, board, corners),
    ...dice(scene, progress, board),
  ];
  return { items, ...choices(scene, progress) };
}

/** @param {Scene} scene @returns {{board: Board, corners: Corner[]}} */
function layOut({ size, near }) {
  const gap = clamp(size.height * 0.012, 4, 10);
  const standing = isTall(size);
  const widest = standing ? size.height * 0.85 : size.height * 1.9;
  const whole = inset({ x: 0, y: 0, ...size }, Math.max(gap, (size.width - widest) / 2), gap);
  const cloth = new Cloth(whole);
  const plate = plateSize(size);
  const rows = [cloth.cut("bottom", plate.height, gap + 3), cloth.cut("top", plate.height, gap)];
  const board = new Board(cloth.rest, { standing, mirrored: near === 1 });

  const corners = SIDES.map((_, seat) => {
    const row = new Cloth(rows[seat === near ? 0 : 1]);
    return {
      plate: row.cut("left", Math.max(plate.width, 108), gap),
      tray: row.cut("right", Math.min(0.72 * row.rest.width, 9 * plate.height), gap),
      tokens: inset(row.rest, 0, 3),
      bar: board.laneAt(seat === near ? 0.58 : 0.42, 2),
    };
  });
  return { board, corners };
}

/** @param {Scene} scene @returns {Progress} */
function progressOf({ view, prompt, choice, near }) {
  const moves = choice?.moves ?? [];
  const steps = moves.flat();
  /** @type {Stage[]} */
  const stages = prompt?.stages ?? [];
  const stage = stages.at(steps.at(-1)?.stage ?? 0);
  // A hit horse has to enter first, so it is in hand already.
  const mustEnter = stage?.steps.some((step) => step.start === BAR);
  const held = mustEnter ? BAR : choice?.held;
  const ways = stage && held !== undefined ? waysFrom(stages, stage, held) : new Map();
  return { moves, held, stage, ways, horses: afterSteps(view.horses, near, steps) };
}

/**
 * The places that can be tapped: the points, the near side's hit horses, and its tray.
 * @param {Scene} scene @param {Progress} progress @param {Board} board @param {Corner[]} corners
 * @returns {Item[]}
 */
function spots(scene, progress, board, corners) {
  const { near, choose } = scene;
  const { moves, held, stage, ways, horses } = progress;
  /** @type {Record<number, Box>} */
  const offBoard = { [BAR]: corners[near].bar, [OFF]: corners[near].tray };
  const places = [...(horses[near][BAR] ? [BAR] : []), ...[...POINTS].reverse(), OFF];

  /** @type {Item[]} */
  const own = places.map((place) => {
    const playable = Boolean(stage?.steps.some((step) => step.start === place));
    const onPickUp = () => choose({ moves, held: place });
    return {
      key: `point:${place}`,
      box: offBoard[place] ?? board.road(place),
      art: () => html("div", { class: place === OFF ? "spot tray" : "spot" }),
      label: spokenName(horses, near, place),
      marks: { playable, chosen: place === held, target: ways.has(place) },
      layer: 1,
      onTap: () => tap(scene, progress, place, playable),
      drag: playable ? { art: () => horse(near), size: board.horseSize, onPickUp } : undefined,
    };
  });
  const farTray = {
    key: "far-tray",
    box: corners[1 - near].tray,
    art: () => html("div", { class: "spot tray" }),
    label: spokenName(horses, 1 - near, OFF),
  };
  return [...own, farTray];
}

/** @param {Scene} scene @param {Progress} progress @param {number} place @param {boolean} playable */
function tap({ choose, askWhy, near }, { moves, held, stage, ways, horses }, place, playable) {
  const way = ways.get(place);
  /** @param {number} start @param {number} end */
  const askAbout = (start, end) => askWhy(written([...moves.flat(), { start, end }]));
  if (way) choose({ moves: [...moves, way] });
  else if (place === held) choose({ moves });
  else if (playable) choose({ moves, held: place });
  else if (held !== undefined && (place === OFF || !horses[near][place])) askAbout(held, place);
  else if (place !== OFF && horses[near][place]) askAbout(place, place - (stage?.dice[0] ?? 1));
}

/** @param {number[][]} horses @param {number} seat @param {number} place */
function spokenName(horses, seat, place) {
  const own = { point: place, count: horses[seat][place], side: SIDES[seat] };
  if (place === OFF || place === BAR) return say(`shuanglu.table.${place ? "bar" : "off"}`, own);
  const enemy = { point: place, count: horses[1 - seat][25 - place], side: SIDES[1 - seat] };
  if (!own.count && !enemy.count) return say("shuanglu.table.empty-point", own);
  return say("shuanglu.table.point", own.count ? own : enemy);
}

/**
 * @param {Scene} scene @param {Progress} progress @param {Board} board @param {Corner[]} corners
 * @returns {Item[]}
 */
function horses({ view, near }, { moves, held, horses: standing }, board, corners) {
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

/** @param {Scene} scene @param {Progress} progress @param {Board} board @returns {Item[]} */
function dice({ view, near }, { stage }, board) {
  const spot = board.laneAt(view.turn === near ? 0.81 : 0.19, 3.6);
  const groups = view.dice.map(() => 1);
  const boxes = line(spot, DIE, groups, { upright: board.standing, gap: 0.3 }).flat();
  const unplayed = [...(stage?.dice ?? view.dice)];
  return view.dice.map((face, place) => {
    const isLeft = unplayed.includes(face);
    if (isLeft) unplayed.splice(unplayed.indexOf(face), 1);
    return {
      key: `die:${view.history.length}:${place}`,
      box: around(middle(boxes[place]), scaled(DIE, Math.min(0.9 * boxes[place].width, 60))),
      turn: place % 2 ? 7 : -5,
      art: () => die(face),
      label: say("shuanglu.table.die", { face }),
      marks: { dimmed: !isLeft },
      from: middle(board.laneAt(view.turn === near ? 1 : 0, 1)),
      layer: 2,
    };
  });
}

/** @param {Scene} scene @param {Progress} progress @returns {{hint?: string, buttons?: Button[]}} */
function choices({ view, choose, act }, { moves, held, stage }) {
  if (!stage) {
    const blocked = view.seat !== null && view.turn === view.seat;
    return blocked ? { hint: say("shuanglu.table.blocked") } : {};
  }
  const { action } = stage;
  let step = held === undefined ? "choose" : "where";
  if (held === BAR) step = "enter";
  if (action) step = "confirm";
  return {
    hint: say(`shuanglu.table.${step}`),
    buttons: [
      {
        text: say("shuanglu.table.undo"),
        disabled: moves.length === 0,
        onTap: () => choose({ moves: moves.slice(0, -1) }),
      },
      {
        text: say("shuanglu.table.done"),
        kind: "primary",
        disabled: !action,
        onTap: () => action && act(action),
      },
    ],
  };
}

/** @param {ShuangluView} view @param {number} seat */
export function finalHand(view, seat) {
  const count = view.horses[seat][OFF];
  const caption = say("shuanglu.table.off", { side: SIDES[seat], count });
  const borneOff = Array.from({ length: count }, () => horse(seat));
  return [group(borneOff, caption)];
}

export const helpPicture = cover;
