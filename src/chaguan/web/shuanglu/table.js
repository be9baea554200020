// The Shuanglu table: the board, the horses and dice on it, and each side's tray.

import { around, Cloth, clamp, inset, line, middle, scaled } from "../shell/boxes.js";
import { DIE, die } from "../shell/dice.js";
import { html } from "../shell/dom.js";
import { group } from "../shell/help.js";
import { isTall, plateSize } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { Board } from "./board.js";
import { choices, moveTo, progressOf, tap } from "./choosing.js";
import { cover } from "./cover.js";
import { drawHorses } from "./horses.js";
import { BAR, OFF } from "./moves.js";
import { horse, SIDES, tokenSticks } from "./pieces.js";

/** @import { Box, Frame, Item, View } from "../shell/types.js" */
/** @import { Progress } from "./choosing.js" */
/** @import { Step } from "./moves.js" */

/** @typedef {View & {horses: number[][], pips: number[], dice: number[]}} ShuangluView */
/** @typedef {{moves: Step[][], held?: number}} Choice The moves so far, and the horse in hand. */
/** @typedef {import("../shell/types.js").Scene<ShuangluView, Choice>} Scene */

/** @typedef {{plate: Box, tokens: Box, tray: Box, bar: Box}} Corner One side's places off the points. */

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
    ...drawHorses(scene, progress, board, corners),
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
      art: () => (place === OFF ? tray(horses[near]) : html("div", { class: "spot" })),
      look: String(place === OFF && horses[near][OFF] > 0),
      label: spokenName(horses, near, place),
      marks: { playable, chosen: place === held, target: ways.has(place) },
      layer: 1,
      onTap: () => tap(scene, progress, place, playable),
      onDrop: () => moveTo(scene, progress, place),
      drag: playable ? { art: () => horse(near), size: board.horseSize, onPickUp } : undefined,
    };
  });
  const farTray = {
    key: "far-tray",
    box: corners[1 - near].tray,
    look: String(horses[1 - near][OFF] > 0),
    art: () => tray(horses[1 - near]),
    label: spokenName(horses, 1 - near, OFF),
  };
  return [...own, farTray];
}

/** @param {number[]} side */
function tray(side) {
  return html("div", { class: "spot tray caption" }, !side[OFF] && say("shuanglu.table.tray"));
}

/** @param {number[][]} horses @param {number} seat @param {number} place */
function spokenName(horses, seat, place) {
  const own = { point: place, count: horses[seat][place], side: SIDES[seat] };
  if (place === OFF || place === BAR) return say(`shuanglu.table.${place ? "bar" : "off"}`, own);
  const enemy = { point: place, count: horses[1 - seat][25 - place], side: SIDES[1 - seat] };
  if (!own.count && !enemy.count) return say("shuanglu.table.empty-point", own);
  return say("shuanglu.table.point", own.count ? own : enemy);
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

/** @param {ShuangluView} view @param {number} seat */
export function finalHand(view, seat) {
  const count = view.horses[seat][OFF];
  const caption = say("shuanglu.table.off", { side: SIDES[seat], count });
  const borneOff = Array.from({ length: count }, () => horse(seat));
  return [group(borneOff, caption)];
}

export const helpPicture = cover;
