// The Shuanglu table: the board, the horses and dice on it, and each side's tray.

import { group } from "../shell/art.js";
import { Cloth, clamp, inset } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { isTall, plateSize } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { Board } from "./board.js";
import { choices, moveTo, progressOf, tap } from "./choosing.js";
import { drawDice } from "./dice.js";
import { picture } from "./exhibit.js";
import { drawHorses } from "./horses.js";
import { boardArt } from "./inlay.js";
import { BAR, facing, OFF } from "./moves.js";
import { horse, SIDES, tokenSticks } from "./pieces.js";
import { variantMarks } from "./variants.js";

export { stepBack } from "./choosing.js";

/** @import { Box, Frame, GameTable, Item, View } from "../shell/types.js" */
/** @import { Progress } from "./choosing.js" */
/** @import { Step } from "./moves.js" */

/**
 * @typedef {object} Layout
 * @property {number[]} start
 * @property {"cubes" | "long" | "called"} dice
 * @property {number | null} gate
 * @property {boolean} from_hand
 * @property {boolean} bears_off
 * @property {string | null} pattern
 */
/**
 * @typedef {object} ShuangluFields
 * @property {number[][]} horses
 * @property {number[]} pips
 * @property {number[]} dice
 * @property {Layout} layout
 * @property {boolean} gates_open
 * @property {boolean} one_horse
 * @property {number[][][]} shapes
 */
/** @typedef {View & ShuangluFields} ShuangluView */
/** @typedef {{moves: Step[][], held?: number}} Choice The moves so far, and the horse in hand. */
/** @typedef {import("../shell/types.js").Scene<ShuangluView, Choice>} Scene */

/** @typedef {{plate: Box, tokens: Box, tray: Box}} Corner One side's places off the board. */

/** All but the fine print, which the table explains when it refuses a step. */
export const ESSENTIALS =
  /\.help\.(?!english|best-of|two-steps|open-gai|stack-limit|bear-off\.highest)/;

/** @type {GameTable["helpsAt"]} In some variants no horse is ever hit. */
export const helpsAt = ({ in_brief }) =>
  in_brief.some(({ key }) => /\.help\.hit\./.test(key)) ? ["shots"] : [];

/** @type {GameTable["SOUNDS"]} */
export const SOUNDS = {
  threw: "dice",
  "threw-again": "dice",
  called: "pick",
  moved: "wood",
  hit: "hit",
  passed: "refusal",
  gained: "call",
};

/** @param {ShuangluView} view */
export function isOpening({ history }) {
  return history.length <= 1;
}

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
    const note = view.layout.from_hand
      ? say("shuanglu.in-hand", { side, count: view.horses[seat][BAR] })
      : say("shuanglu.pips", { side, count: pips });
    return [
      scene.plate(seat, plate, { note, badge: () => horse(seat) }),
      { key: `tokens:${seat}`, box: tokens, look: label, label, art: () => tokenSticks(count) },
    ];
  });
  const look = JSON.stringify(board.box);
  const items = [
    { key: "board", box: board.box, look, art: () => boardArt(board), marks: { ground: true } },
    ...sides,
    ...variantMarks(scene, progress, board),
    ...spots(scene, progress, board, corners),
    ...drawHorses(scene, progress, board, corners),
    ...drawDice(scene, progress, board),
  ];
  return { items, ...choices(scene, progress) };
}

/** @param {Scene} scene @returns {{board: Board, corners: Corner[]}} */
function layOut({ view, size, near }) {
  const gap = clamp(size.height * 0.012, 4, 10);
  const standing = isTall(size);
  const widest = standing ? size.height * 0.85 : size.height * 1.9;
  const whole = inset({ x: 0, y: 0, ...size }, Math.max(gap, (size.width - widest) / 2), gap);
  const cloth = new Cloth(whole);
  const plate = plateSize(size);
  const rows = [cloth.cut("bottom", plate.height, gap + 3), cloth.cut("top", plate.height, gap)];
  const board = new Board(cloth.rest, { standing, mirrored: near === 1, layout: view.layout });

  const corners = SIDES.map((_, seat) => {
    const row = new Cloth(rows[seat === near ? 0 : 1]);
    return {
      plate: row.cut("left", Math.max(plate.width, 134), gap),
      tray: row.cut("right", Math.min(0.74 * row.rest.width, 10 * plate.height), gap),
      tokens: inset(row.rest, 0, 3),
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
  const { view, near, choose } = scene;
  const { from_hand, bears_off } = view.layout;
  const { moves, held, stage, ways, horses } = progress;
  /** @type {Record<number, Box>} */
  const offBoard = { [BAR]: board.bar(true), [OFF]: corners[near].tray };
  const places = [
    ...(horses[near][BAR] && !from_hand ? [BAR] : []),
    ...[...board.points].reverse(),
    ...(bears_off ? [OFF] : []),
  ];

  /** @type {Item[]} */
  const own = places.map((place) => {
    const playable = Boolean(stage?.steps.some((step) => step.start === place));
    const spoken = spokenName(horses, near, place);
    const onPickUp = () => choose({ moves, held: place });
    return {
      key: `point:${place}`,
      box: offBoard[place] ?? board.road(place),
      art: () => (place === OFF ? tray(horses[near]) : html("div", { class: "spot" })),
      look: String(place === OFF && horses[near][OFF] > 0),
      label: ways.has(place) ? say("shuanglu.table.move-to", { place: spoken }) : spoken,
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
  return bears_off ? [...own, farTray] : own;
}

/** @param {number[]} side */
function tray(side) {
  return html("div", { class: "spot tray caption" }, !side[OFF] && say("shuanglu.table.tray"));
}

/** @param {number[][]} horses @param {number} seat @param {number} place */
function spokenName(horses, seat, place) {
  const own = { point: place, count: horses[seat][place], side: SIDES[seat] };
  if (place === OFF || place === BAR) return say(`shuanglu.table.${place ? "bar" : "off"}`, own);
  const enemy = { point: place, count: horses[1 - seat][facing(place)], side: SIDES[1 - seat] };
  if (!own.count && !enemy.count) return say("shuanglu.table.empty-point", own);
  return say("shuanglu.table.point", own.count ? own : enemy);
}

/** @param {ShuangluView} view @param {number} seat */
export function finalHand(view, seat) {
  const [off, ...points] = view.horses[seat];
  const atHome = points.slice(0, 6).reduce((sum, count) => sum + count);
  const isBearingOff = view.layout.bears_off && !(view.winner === seat && atHome > 0);
  const count = isBearingOff ? off : atHome;
  let words = isBearingOff ? "off" : "home";
  if (isBearingOff && view.one_horse && SIDES[seat] === "black") words = "off-with-handicap";
  const caption = say(`shuanglu.table.${words}`, { side: SIDES[seat], count });
  const horses = Array.from({ length: count }, () => horse(seat));
  return [group(horses, caption)];
}

/** @param {ShuangluView} view */
export function helpPicture({ layout, dice }) {
  return picture({ layout, throw: dice });
}

/** @param {ShuangluView} view */
export function gestures({ layout }) {
  return layout.from_hand ? say("shuanglu.table.gestures-of-luck") : undefined;
}
