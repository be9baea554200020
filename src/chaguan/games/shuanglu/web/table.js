// The Shuanglu table: the board, the horses and dice on it, and each side's tray.

import { callOut, justCalled } from "../../../web/drawing/animation.js";
import { around, BoxCutter, clamp, inset, middle } from "../../../web/drawing/geometry.js";
import { isTall, plateSize } from "../../../web/drawing/seating.js";
import { pieceGroup } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { Board, boardArt } from "./board.js";
import { drawDice, drawHorses } from "./movement.js";
import { ruleSetPicture } from "./pictures.js";
import { BAR, facing, gates, horse, OFF, SIDES, tokenSticks } from "./pieces.js";
import { choices, moveTo, progressOf, tap } from "./turn.js";

/** @import { View } from "../../../web/api/types.js" */
/** @import { Box } from "../../../web/drawing/geometry.js" */
/** @import { Frame, GameTable, Item } from "../../../web/game-client/types.js" */
/** @import { Progress, Step } from "./turn.js" */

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
/** @typedef {import("../../../web/game-client/types.js").Scene<ShuangluView, Choice>} Scene */

/** @typedef {{plate: Box, tokens: Box, tray: Box}} Corner One side's places off the board. */

/** All but the fine print, which the table explains when it refuses a step. */
export const ESSENTIALS =
  /\.help\.(?!english|best-of|two-steps|open-gai|stack-limit|bear-off\.highest)/;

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

const BANNER = { width: 250, height: 40 };

export { stepBack } from "./turn.js";

/** @type {GameTable["helpsAt"]} In some variants no horse is ever hit. */
export const helpsAt = ({ in_brief }) =>
  in_brief.some(({ key }) => /\.help\.hit\./.test(key)) ? ["shots"] : [];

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
      scene.nameTag(seat, plate, { note, badge: () => horse(seat) }),
      { key: `tokens:${seat}`, box: tokens, look: label, label, art: () => tokenSticks(count) },
    ];
  });
  const look = JSON.stringify(board.box);
  const items = [
    { key: "board", box: board.box, look, art: () => boardArt(board), marks: { backdrop: true } },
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
  const cloth = new BoxCutter(whole);
  const plate = plateSize(size);
  const rows = [cloth.cut("bottom", plate.height, gap + 3), cloth.cut("top", plate.height, gap)];
  const board = new Board(cloth.rest, { standing, mirrored: near === 1, layout: view.layout });

  const corners = SIDES.map((_, seat) => {
    const row = new BoxCutter(rows[seat === near ? 0 : 1]);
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
  return [pieceGroup(horses, caption)];
}

/** @param {ShuangluView} view */
export function helpPicture({ layout, dice }) {
  return ruleSetPicture({ layout, throw: dice });
}

/** @param {ShuangluView} view */
export function gestures({ layout }) {
  return layout.from_hand ? say("shuanglu.table.gestures-of-luck") : undefined;
}

/** @param {Scene} scene @param {Progress} progress @param {Board} board @returns {Item[]} */
export function variantMarks(scene, progress, board) {
  return [...gateway(scene, board), ...patterns(scene, progress, board), ...gain(scene, board)];
}

/** @param {Scene} scene @param {Board} board @returns {Item[]} */
function gateway({ view }, board) {
  if (view.layout.gate === null) return [];
  const label = say(view.gates_open ? "shuanglu.gates.open" : "shuanglu.gates.shut");
  const art = () => gates(view.gates_open);
  return [{ key: "gates", box: board.gates, look: label, label, art, layer: 2 }];
}

/**
 * The points of each pattern that stands, or that the turn being made would earn.
 * @param {Scene} scene @param {Progress} progress @param {Board} board @returns {Item[]}
 */
function patterns({ view, near }, { moves, stage }, board) {
  return view.shapes.flatMap((standing, seat) => {
    const shapes = seat === near && moves.length ? (stage?.makes ?? []) : standing;
    const owner = { side: SIDES[seat], kind: view.layout.pattern };
    return [...new Set(shapes.flat())].map((point, place) => ({
      key: `pattern:${seat}:${point}`,
      box: board.road(seat === near ? point : facing(point)),
      label: place === 0 ? say("shuanglu.table.shape", owner) : undefined,
      art: () => html("div", { class: "spot pattern" }),
    }));
  });
}

/**
 * The tokens just gained, shown for a moment in the middle of the board.
 * @param {Scene} scene @param {Board} board @returns {Item[]}
 */
function gain({ view: { history } }, board) {
  const called = justCalled(history, /\.gained$/);
  if (!called) return [];
  const { key, values } = called;
  const text = say("shuanglu.table.gain", { ...values, side: SIDES[values.seat] });
  return [callOut(key, text, around(middle(board.box), BANNER), { isLong: true })];
}
