// Inside the wall: each seat's discards, round a centre that shows the dice or the latest tile.

import {
  around,
  BoxCutter,
  gridCell,
  inset,
  lineUp,
  middle,
  scaled,
} from "../../../web/drawing/geometry.js";
import { DIE, die } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { TILE, tile } from "./pieces.js";

/** @import { Box, Point, Side, Size } from "../../../web/drawing/geometry.js" */
/** @import { Place } from "../../../web/drawing/seating.js" */
/** @import { Item } from "../../../web/game-client/types.js" */
/** @import { MahjongView, Scene } from "./table.js" */

/** @typedef {{piles: Record<Side, Box>, size: Size, centre: Box}} Arrangement */

/** Piles keep room for so many, so that their tiles seldom change size. */
const ROOM_STEPS = [12, 16, 20, 24];
const LEAST_CENTRE = { width: 92, height: 44 };
const SMALLEST_TILE = 6;
const MOVES = /\.(discarded|claimed|declared-kong|added-kong|won)/;

/**
 * @param {Scene} scene @param {Place[]} places @param {Box} box
 * @param {(seat: number) => Point} handOf Where a seat's discards come from.
 * @returns {Item[]}
 */
export function drawDiscards(scene, places, box, handOf) {
  const { view, names } = scene;
  const longest = Math.max(...view.discards.map((tiles) => tiles.length));
  const { piles, size, centre } = arrange(box, ROOM_STEPS.find((n) => n >= longest) ?? longest);
  const latest = lastDiscarder(view);
  const { dial, spot, notes } = divide(centre, size);

  const discards = view.discards.flatMap((tiles, seat) =>
    tiles.map((name, place) => {
      const isLatest = seat === latest && place === tiles.length - 1;
      return {
        key: `discard:${seat}:${place}:${name}`,
        box: isLatest
          ? lineUp(spot, TILE, [1])[0][0]
          : gridCell(piles[places[seat].side], size, place),
        art: () => tile(name),
        label: say("mahjong.table.discarded", { seat, tile: name }, names),
        twin: name,
        from: handOf(seat),
        marks: { latest: isLatest },
        layer: 2,
      };
    }),
  );
  const konger = view.phase === "robbing" ? view.turn : null;
  const giver = konger ?? latest;
  const side = giver === null ? "" : `${places[giver].side}-side`;
  const hasBegun = giver !== null || view.history.some(({ code }) => MOVES.test(code));
  return [
    { key: "dial", box: dial, look: side, art: () => html("div", { class: `dial ${side}` }) },
    count(view, notes),
    ...(hasBegun ? [] : dice(view, spot, handOf(view.dealer))),
    ...discards,
    ...(konger === null ? [] : [kongTile(scene, spot, handOf(konger))]),
  ];
}

/** @param {Scene} scene @param {Box} spot @param {Point} from @returns {Item} It can be robbed. */
function kongTile({ view, names }, spot, from) {
  const name = String(view.offered);
  return {
    key: `kong:${name}`,
    box: lineUp(spot, TILE, [1])[0][0],
    art: () => tile(name),
    label: say("mahjong.table.kong-tile", { seat: view.turn, tile: name }, names),
    from,
    to: from,
    marks: { latest: true },
    layer: 2,
  };
}

/** @param {MahjongView} view Whose discard is the latest, unless a claim, kong or win followed. */
function lastDiscarder({ history, phase, turn }) {
  if (phase === "asking") return turn;
  const last = history.findLast(({ code }) => MOVES.test(code));
  return last?.code === "mahjong.discarded" ? last.values.seat : null;
}

/**
 * The largest tiles at which four piles of so many leave room for the centre.
 * @param {Box} box @param {number} room @returns {Arrangement}
 */
function arrange(box, room) {
  const widest = Math.floor(Math.min(box.width / 10, box.height / 8.5, 60));
  for (let width = Math.max(widest, SMALLEST_TILE); ; width -= 0.5) {
    const size = scaled(TILE, width);
    const tries = [sidesFirst(box, size, room), endsFirst(box, size, room)];
    const fitting = tries.find(
      ({ centre }) =>
        centre.width >= Math.max(LEAST_CENTRE.width, 3.4 * size.width) &&
        centre.height >= Math.max(LEAST_CENTRE.height, 1.7 * size.height),
    );
    if (fitting || width <= SMALLEST_TILE) return fitting ?? tries[0];
  }
}

/** @param {BoxCutter} cloth @param {Size} size @param {number} room */
function cutSides(cloth, size, room) {
  const columns = Math.ceil(room / Math.max(1, Math.floor(cloth.rest.height / size.height)));
  const pile = { width: columns * size.width, height: Math.ceil(room / columns) * size.height };
  /** @param {Side} side */
  const at = (side) => around(middle(cloth.cut(side, pile.width, size.width / 4)), pile);
  return { left: at("left"), right: at("right") };
}

/** @param {BoxCutter} cloth @param {Size} size @param {number} room */
function cutEnds(cloth, size, room) {
  const rows = Math.ceil(room / Math.max(1, Math.floor(cloth.rest.width / size.width)));
  const pile = { width: Math.ceil(room / rows) * size.width, height: rows * size.height };
  /** @param {Side} side */
  const at = (side) => around(middle(cloth.cut(side, pile.height, size.width / 4)), pile);
  return { top: at("top"), bottom: at("bottom") };
}

/** @param {Box} box @param {Size} size @param {number} room @returns {Arrangement} */
function sidesFirst(box, size, room) {
  const cloth = new BoxCutter(box);
  const piles = { ...cutSides(cloth, size, room), ...cutEnds(cloth, size, room) };
  return { piles, size, centre: cloth.rest };
}

/** @param {Box} box @param {Size} size @param {number} room @returns {Arrangement} */
function endsFirst(box, size, room) {
  const cloth = new BoxCutter(box);
  const piles = { ...cutEnds(cloth, size, room), ...cutSides(cloth, size, room) };
  return { piles, size, centre: cloth.rest };
}

/** @param {Box} centre @param {Size} size The dial has a spot for a tile, and notes beside it. */
function divide(centre, size) {
  const height = Math.min(centre.height, Math.max(2.1 * size.height, 64));
  const width = Math.min(centre.width, Math.max(2.2 * height, 124));
  const dial = around(middle(centre), { width, height });
  const cloth = new BoxCutter(inset(dial, 0.09 * height));
  return { dial, spot: cloth.cut("left", 0.42 * cloth.rest.width), notes: cloth.rest };
}

/** @param {MahjongView} view @param {Box} box @returns {Item} */
function count({ wall_size, round_wind }, box) {
  const notes = [say("mahjong.tiles-left", { count: wall_size })];
  if (round_wind) notes.push(say("mahjong.round", { wind: round_wind }));
  const art = () => html("p", { class: "caption" }, ...notes.map((note) => html("span", {}, note)));
  return { key: "left", box, look: notes.join(), art, layer: 1 };
}

/** @param {MahjongView} view @param {Box} spot @param {Point} thrower @returns {Item[]} */
function dice(view, spot, thrower) {
  const size = scaled(DIE, Math.min(spot.width, spot.height) * 0.47);
  const centre = middle(spot);
  const heap = [
    [-0.54, 0.54],
    [0.54, view.dice.length === 2 ? -0.4 : 0.54],
    [0, -0.54],
  ];
  return view.dice.map((face, place) => {
    const [across, down] = heap[place];
    const point = { x: centre.x + across * size.width, y: centre.y + down * size.height };
    return {
      key: `die:${place}:${face}`,
      box: around(point, size),
      turn: place % 2 ? 4 : -4,
      art: () => die(face),
      label: say("page.die", { face }),
      from: thrower,
      entrance: "tumble",
      delay: 60 * place,
      layer: 3,
    };
  });
}
