// The middle of the mahjong table: the wall, the discards and the dice.

import { around, Cloth, cell, clamp, isUpright, line, middle, scaled } from "../shell/boxes.js";
import { DIE, die } from "../shell/dice.js";
import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { TILE, tile, tileName, wallStack } from "./pieces.js";

/** @import { Side } from "../shell/boxes.js" */
/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Item, Point } from "../shell/types.js" */
/** @import { MahjongView } from "./table.js" */

const USUAL_DISCARDS = 22;
const ROOM_FOR_THE_ROUND = 66;

/**
 * @param {MahjongView} view
 * @param {Place[]} places
 * @param {Box} box
 * @param {(seat: number) => Point} handOf Where a seat's discards come from.
 * @returns {{items: Item[], nextTile: Point}}
 */
export function drawMiddle(view, places, box, handOf) {
  const depth = clamp(Math.min(box.width, box.height) * 0.062, 10, 40);
  const gap = depth / 4;
  const cloth = new Cloth(box);
  const walls = {
    top: cloth.cut("top", depth, gap),
    bottom: cloth.cut("bottom", depth, gap),
    left: cloth.cut("left", depth, gap),
    right: cloth.cut("right", depth, gap),
  };
  const stacks = wallPlaces(places, walls, view.full_wall / 8);
  const { piles, size, centre } = discardPlaces(view, cloth.rest, gap);

  const discards = view.discards.flatMap((tiles, seat) =>
    tiles.map((name, place) => ({
      key: `discard:${seat}:${place}:${name}`,
      box: cell(piles[places[seat].side], size, place),
      art: () => tile(name),
      label: tileName(name),
      from: handOf(seat),
      marks: { latest: place === tiles.length - 1 && seat === lastDiscarder(view) },
      layer: 2,
    })),
  );
  const lastDrawn = (view.wall_start + view.full_wall - 1) % view.full_wall;
  return {
    items: [...wall(view, stacks), ...discards, ...diceAndCount(view, centre)],
    nextTile: middle(stacks[Math.floor(lastDrawn / 2)].box),
  };
}

/** @param {MahjongView} view The seat whose discard is the latest, unless it was claimed. */
function lastDiscarder({ history }) {
  const codes = ["mahjong.discarded", "mahjong.claimed", "mahjong.won"];
  const last = history.findLast((event) => codes.includes(event.code));
  return last?.code === codes[0] ? last.values.seat : null;
}

/**
 * Every stack's place, clockwise from the right end of seat 0's wall.
 * @param {Place[]} places @param {Record<Side, Box>} walls @param {number} stacksASide
 */
function wallPlaces(places, walls, stacksASide) {
  return [0, 3, 2, 1].flatMap((seat) => {
    const { side, turn } = places[seat];
    const [boxes] = line(walls[side], TILE, [stacksASide], { upright: isUpright(side) });
    if (side === "bottom" || side === "left") boxes.reverse();
    return boxes.map((box) => ({ box, turn }));
  });
}

/** @param {MahjongView} view @param {{box: Box, turn: number}[]} stacks @returns {Item[]} */
function wall({ wall_start, wall_size, full_wall }, stacks) {
  /** @param {number} place */
  const stands = (place) => (place - wall_start + full_wall) % full_wall < wall_size;
  return stacks.flatMap(({ box, turn }, stack) => {
    const height = [2 * stack, 2 * stack + 1].filter(stands).length;
    const art = () => wallStack(height);
    return height ? [{ key: `wall:${stack}`, box, turn, look: String(height), art }] : [];
  });
}

/**
 * A pile before each seat, with the largest tiles at which the longest pile fits.
 * @param {MahjongView} view @param {Box} box @param {number} gap
 */
function discardPlaces(view, box, gap) {
  const most = Math.max(USUAL_DISCARDS, ...view.discards.map((tiles) => tiles.length));
  for (let width = Math.floor(Math.min(box.width / 11, 56)); ; width -= 0.5) {
    const size = scaled(TILE, width);
    const columns = Math.min(Math.floor(box.width / width), most);
    const rows = Math.ceil(most / columns);
    const cloth = new Cloth(box);
    const across = { width: Math.ceil(most / rows) * width, height: rows * size.height };
    const top = around(middle(cloth.cut("top", across.height, gap)), across);
    const bottom = around(middle(cloth.cut("bottom", across.height, gap)), across);

    const sideRows = Math.max(1, Math.floor(cloth.rest.height / size.height));
    const down = { width: Math.ceil(most / sideRows) * width, height: sideRows * size.height };
    const left = around(middle(cloth.cut("left", down.width, gap)), down);
    const right = around(middle(cloth.cut("right", down.width, gap)), down);
    const caption = Math.max(2.4 * width, view.round_wind ? ROOM_FOR_THE_ROUND : 0);
    const fits = cloth.rest.width >= caption && cloth.rest.height >= size.height;
    if (fits || width <= 8)
      return { piles: { top, bottom, left, right }, size, centre: cloth.rest };
  }
}

/** @param {MahjongView} view @param {Box} centre @returns {Item[]} */
function diceAndCount(view, centre) {
  const width = Math.min(centre.width, 120);
  const notes = [say("mahjong.tiles-left", { count: view.wall_size })];
  if (view.round_wind) notes.push(say("mahjong.round", { wind: view.round_wind }));
  const height = 0.36 * width + 4 + 16 * notes.length;
  const cloth = new Cloth(around(middle(centre), { width, height }));
  const apart = view.dice.map(() => 1);
  const boxes = line(cloth.cut("top", 0.36 * width), DIE, apart, { gap: 0.2 }).flat();
  const caption = () =>
    html("p", { class: "caption" }, ...notes.map((note) => html("span", {}, note)));
  return [
    ...view.dice.map((face, place) => ({
      key: `die:${place}:${face}`,
      box: boxes[place],
      turn: 9 * ((face + place) % 3) - 9,
      art: () => die(face),
    })),
    { key: "left", box: cloth.rest, look: notes.join(), art: caption },
  ];
}
