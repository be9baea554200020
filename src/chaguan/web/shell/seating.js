// Where everybody sits, for the games that are played round a table with hands of tiles.

import { around, Cloth, clamp, inset, isUpright, line, middle } from "./boxes.js";

/** @import { Side } from "./boxes.js" */
/** @import { Box, Size } from "./types.js" */

/**
 * @typedef {object} Place
 * @property {Side} side
 * @property {Box} plate The player's name and score.
 * @property {Box} strip Others' hands, and whatever a player has laid in front of them.
 * @property {number} turn How pieces in the strip are turned, in degrees.
 */

/** @type {Side[]} */
export const ANTICLOCKWISE = ["bottom", "right", "top", "left"];

const TURNS = { bottom: 0, right: -90, top: 0, left: 90 };

/** @param {Size} size */
export function isTall({ width, height }) {
  return width < 1.1 * height;
}

/** @param {Size} size @returns {Size} */
export function plateSize(size) {
  const height = clamp(size.height * 0.075, 32, 52);
  return { width: isTall(size) ? size.width / 3 - 8 : clamp(size.width * 0.14, 100, 170), height };
}

/**
 * @param {Size} size
 * @param {object} table
 * @param {number} table.near
 * @param {Side[]} table.sides The order of play, from the near seat.
 * @param {number} table.handHeight
 * @param {number} table.stripDepth
 * @param {boolean} [table.ownStrip] Whether anything lies before the near seat, beside its hand.
 * @returns {{places: Place[], hand: Box, centre: Box}} `places` is by seat.
 */
export function seating(size, { near, sides, handHeight, stripDepth, ownStrip = true }) {
  const gap = clamp(size.height * 0.012, 4, 10);
  const cloth = new Cloth(inset({ x: 0, y: 0, ...size }, gap));
  const plate = plateSize(size);
  const rowDepth = Math.max(plate.height, stripDepth);
  // A chosen piece is lifted into the space above the hand.
  const hand = cloth.cut("bottom", handHeight, 1.5 * gap);
  const ownRow = new Cloth(cloth.cut("bottom", rowDepth, gap));
  if (!ownStrip && !isTall(size)) cloth.rest.height += rowDepth + gap;
  /** @param {Cloth} row @param {Side} side */
  const plateFrom = (row, side) => around(middle(row.cut(side, plate.width, gap)), plate);

  const ownPlate = plateFrom(ownRow, "left");
  const plateRow = isTall(size) ? new Cloth(cloth.cut("top", plate.height, gap)) : cloth;
  const left = plateFrom(plateRow, "left");
  const right = plateFrom(plateRow, "right");
  const topDepth = isTall(size) ? stripDepth : rowDepth;
  const topRow = new Cloth(cloth.cut("top", sides.includes("top") ? topDepth : 0, gap));
  const top = isTall(size) ? around(middle(plateRow.rest), plate) : plateFrom(topRow, "left");
  if (!isTall(size)) {
    // As much is left free on the right as a plate takes on the left, so the strips are centred.
    ownRow.cut("right", plate.width, gap);
    if (topRow.rest.width > 4 * plate.width) topRow.cut("right", plate.width, gap);
  }

  const plates = { bottom: ownPlate, left, right, top };
  const strips = {
    bottom: ownRow.rest,
    top: around(middle(topRow.rest), { width: topRow.rest.width, height: stripDepth }),
    left: cloth.cut("left", stripDepth, gap),
    right: cloth.cut("right", stripDepth, gap),
  };
  const places = sides.map((_, seat) => {
    const side = sides[(seat - near + sides.length) % sides.length];
    return { side, plate: plates[side], strip: strips[side], turn: TURNS[side] };
  });
  return { places, hand, centre: cloth.rest };
}

/**
 * Groups of pieces along a player's strip.
 * @param {Place} place @param {Size} shape @param {number[]} groups @param {number} room
 */
export function alongStrip({ side, strip }, shape, groups, room) {
  const boxes = line(strip, shape, groups, { upright: isUpright(side), room });
  // Tiles on the right are turned the other way, so their line runs up.
  const mirror = 2 * middle(strip).y;
  /** @param {Box} box */
  const flipped = (box) => ({ ...box, y: mirror - box.y - box.height });
  return side === "right" ? boxes.map((group) => group.map(flipped)) : boxes;
}

/**
 * A key for each tile of a hand that stays with it while others come and go.
 * @param {string[]} tiles
 */
export function handKeys(tiles) {
  return tiles.map((tile, place) => {
    const copy = tiles.slice(0, place).filter((earlier) => earlier === tile).length;
    return `hand:${tile}:${copy}`;
  });
}

/**
 * A hand with its newest tile taken out and put last.
 * @param {string[]} hand @param {string | null} drawn
 */
export function drawnLast(hand, drawn) {
  if (drawn === null) return hand;
  const place = hand.lastIndexOf(drawn);
  return [...hand.slice(0, place), ...hand.slice(place + 1), drawn];
}
