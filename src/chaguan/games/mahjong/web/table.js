// The mahjong table: where its parts lie, and what the shell asks of it.

import { group, markAsWinning } from "../shell/art.js";
import { around, Cloth, clamp, inset, isUpright, middle } from "../shell/boxes.js";
import { callOut, justCalled } from "../shell/calls.js";
import { html } from "../shell/dom.js";
import { ANTICLOCKWISE, isTall, seating } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { choices } from "./choosing.js";
import { drawDiscards } from "./discards.js";
import { beforeSeat, handHeight, ownHand } from "./hands.js";
import { namedTile } from "./pieces.js";
import { Wall } from "./wall.js";

export { winDetails } from "./faan.js";
export { isOpening } from "./wall.js";

/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Frame, GameTable, Item, View } from "../shell/types.js" */

/**
 * @typedef {object} Win
 * @property {number} seat
 * @property {string | null} tile
 * @property {string[][]} groups
 * @property {number | null} faan
 * @property {{name: string, faan: number}[]} patterns
 */
/**
 * @typedef {object} MahjongFields
 * @property {number} dealer
 * @property {string | null} round_wind
 * @property {string} phase
 * @property {string[]} hand
 * @property {string | null} drawn
 * @property {number[]} hand_sizes
 * @property {string[][] | null} open_hands
 * @property {{kind: string, tiles: string[]}[][]} exposed
 * @property {string[][]} flowers
 * @property {string[][]} discards
 * @property {string | null} offered
 * @property {number[]} dice
 * @property {number} wall_start
 * @property {number} wall_size
 * @property {number} full_wall
 * @property {Win | null} win_in_sight
 * @property {Win | null} win
 */
/** @typedef {View & MahjongFields} MahjongView */
/** @typedef {import("../shell/types.js").Scene<MahjongView, {key: string, tile: string}>} Scene */

export const ESSENTIALS = /\.(aim|turn|faan)$/;

/** @type {GameTable["helpsAt"]} */
export const helpsAt = () => ["waits", "unseen"];

/** @type {GameTable["SOUNDS"]} */
export const SOUNDS = {
  dealt: "dice",
  discarded: "tile",
  flower: "pick",
  "drew-tile": "pick",
  claimed: "call",
  "declared-kong": "call",
  "added-kong": "call",
};

/** @param {Scene} scene @returns {Frame} */
export function draw(scene) {
  const { view, size, near } = scene;
  const { places, hand, centre } = seating(size, {
    near,
    sides: ANTICLOCKWISE,
    handHeight: view.seat === null ? 0 : handHeight(size),
    stripDepth: clamp(Math.min(size.width, size.height) * (isTall(size) ? 0.068 : 0.06), 21, 60),
    plates: isTall(size) || size.width < 700 ? "row" : "beside",
  });
  const square = around(middle(centre), {
    width: Math.min(centre.width, 2.2 * centre.height),
    height: Math.min(centre.height, 1.3 * centre.width),
  });
  const depth = clamp(Math.min(square.width, square.height) * 0.056, 10, 40);
  const wall = new Wall(view, places, square, depth);
  /** @param {number} seat */
  const handOf = (seat) => middle(seat === near ? hand : places[seat].strip);

  const items = [
    ...ownHand(scene, hand, wall),
    ...places.flatMap((place, seat) => [
      plate(scene, seat, place),
      ...beforeSeat(scene, seat, place, { hand, wall, centre: middle(centre) }),
    ]),
    ...wall.items(),
    ...drawDiscards(scene, places, inset(square, 1.25 * depth), handOf),
    ...call(view, places, centre),
  ];
  return { items, ...choices(scene) };
}

/** @param {Scene} scene @param {number} seat @param {Place} place */
function plate(scene, seat, place) {
  const order = (seat - scene.view.dealer + 4) % 4;
  const wind = say(`mahjong.wind.${order}`);
  return scene.plate(seat, place.plate, {
    note: order ? wind : say("mahjong.dealer", { wind }),
    badge: say(`mahjong.character.${order + 1}z`),
    isDealer: order === 0,
  });
}

/** @param {MahjongView} view @param {Place[]} places @param {Box} centre @returns {Item[]} */
function call({ history, options }, places, centre) {
  const called = justCalled(history, /claimed|-kong|won/);
  if (!called) return [];
  const { key, code, values } = called;
  const text = code.includes("won")
    ? say(`mahjong.win-call.${options.rules}`)
    : say(`mahjong.call.${values.kind ?? "kong"}`);
  const { side } = places[values.seat];
  const size = { width: Math.min(60 + 11 * text.length, centre.width), height: 42 };
  const edge = new Cloth(centre).cut(side, isUpright(side) ? size.width : size.height);
  // At a side it is raised, or it would cover the tile in the middle.
  const { x, y } = middle(edge);
  const rise = isUpright(side) ? 0.27 * centre.height : 0;
  return [callOut(key, text, around({ x, y: y - rise }, size))];
}

/** @param {MahjongView} view @param {number} seat */
export function finalHand(view, seat) {
  const concealed = view.win?.seat === seat ? view.win.groups : [view.open_hands?.[seat] ?? []];
  const exposed = view.exposed[seat].map(({ tiles }) => tiles);
  const all = [...concealed, ...exposed, view.flowers[seat]].filter((tiles) => tiles.length);
  const completed = view.win?.seat === seat ? completedGroup(view, concealed, exposed) : undefined;
  return all.map((tiles) => {
    const pieces = tiles.map(namedTile);
    if (tiles === completed) markAsWinning(pieces[tiles.lastIndexOf(String(view.win?.tile))]);
    return group(pieces);
  });
}

/**
 * The winner's group that has the winning tile. Some rules let a player claim it for a chow or a
 * pung, and only then declare the win.
 * @param {MahjongView} view @param {string[][]} concealed @param {string[][]} exposed
 */
function completedGroup({ win, history }, concealed, exposed) {
  const [before, last] = [history.at(-2)?.code, history.at(-1)?.code];
  if (last === "mahjong.won-by-flowers") return undefined;
  const groups = before === "mahjong.claimed" ? exposed : [...exposed, ...concealed];
  return groups.findLast((tiles) => tiles.some((name) => name === win?.tile));
}

/** @param {MahjongView} view */
export function helpPicture({ options }) {
  const chow = say("mahjong.group.chow");
  const pung = say("mahjong.group.pung");
  /** @param {string} tiles @param {string} caption */
  const example = (tiles, caption) => group(tiles.split(" ").map(namedTile), caption);
  return html(
    "div",
    { class: "groups" },
    example("1s 2s 3s", chow),
    example("4m 5m 6m", chow),
    example("7p 7p 7p", pung),
    example("1z 1z 1z", pung),
    example("7z 7z", say(`mahjong.pair.${options.rules}`)),
  );
}

export { helpPicture as aimPicture };
