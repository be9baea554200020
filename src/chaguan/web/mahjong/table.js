// The mahjong table: the hands, the exposed groups, and what the player can do.

import { around, Cloth, clamp, line, middle } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { group } from "../shell/help.js";
import {
  ANTICLOCKWISE,
  alongStrip,
  drawnLast,
  handKeys,
  isTall,
  seating,
} from "../shell/seating.js";
import { say } from "../shell/words.js";
import { barredWin } from "./faan.js";
import { drawMiddle } from "./middle.js";
import { namedTile, TILE, tile, tileBack, tileName } from "./pieces.js";

export { winDetails } from "./faan.js";

/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Button, Frame, Item, Part, Point, Size, View } from "../shell/types.js" */

/**
 * @typedef {object} Win
 * @property {number} seat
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

const TILES_A_ROW = 7;
const CALL = { width: 132, height: 42 };

/** @param {Scene} scene @returns {Frame} */
export function draw(scene) {
  const { view, size, near } = scene;
  const { places, hand, centre } = seating(size, {
    near,
    sides: ANTICLOCKWISE,
    handHeight: handHeight(size),
    stripDepth: clamp(Math.min(size.width, size.height) * (isTall(size) ? 0.07 : 0.058), 20, 56),
  });
  /** @param {number} seat */
  const handOf = (seat) => middle(seat === near ? hand : places[seat].strip);
  const { items, nextTile } = drawMiddle(view, places, centre, handOf);

  places.forEach((place, seat) => {
    const wind = say(`mahjong.wind.${(seat - view.dealer + 4) % 4}`);
    const note = seat === view.dealer ? say("mahjong.dealer", { wind }) : wind;
    items.push(scene.plate(seat, place.plate, note));
    items.push(...strip(scene, seat, place, nextTile, middle(centre)));
  });
  items.push(...ownHand(scene, hand, nextTile), ...call(view, places, centre));
  return { items, ...choices(scene) };
}

/** @param {Size} size On a narrow screen, fourteen tiles in one row are too small to tap. */
function hasTwoRows(size) {
  return isTall(size) && size.width < 520;
}

/** @param {Size} size */
function handHeight(size) {
  if (hasTwoRows(size)) return clamp(size.height * 0.22, 90, 140);
  return Math.min(((size.width / 14.8) * TILE.height) / TILE.width, size.height * 0.14);
}

/**
 * A seat's exposed groups and flowers, beside its hand if that is not the near one.
 * @param {Scene} scene @param {number} seat @param {Place} place
 * @param {Point} wall @param {Point} discards
 * @returns {Item[]}
 */
function strip({ view }, seat, place, wall, discards) {
  const held = seat === view.seat ? 0 : view.hand_sizes[seat];
  const faceUp = [...view.exposed[seat].map(({ tiles }) => tiles), view.flowers[seat]];
  const sizes = faceUp.map((tiles) => tiles.length);
  const [hand, ...groups] = alongStrip(place, TILE, [held, ...sizes], held ? 14.5 : 0);
  const { turn } = place;

  const standing = hand.map((box, index) => {
    const name = view.open_hands?.[seat][index];
    const art = () => (name ? tile(name) : tileBack());
    const label = name && tileName(name);
    return { key: `held:${seat}:${index}`, box, turn, look: name, art, label, from: wall };
  });
  const exposed = faceUp.flatMap((tiles, number) =>
    tiles.map((name, index) => ({
      key: tiles === view.flowers[seat] ? name : `exposed:${seat}:${number}:${index}:${name}`,
      box: groups[number][index],
      turn,
      art: () => tile(name),
      label: tileName(name),
      from: tiles === view.flowers[seat] ? wall : discards,
    })),
  );
  return [...standing, ...exposed];
}

/** @param {Scene} scene @param {Box} box @param {Point} wall @returns {Item[]} */
function ownHand(scene, box, wall) {
  const { view, prompt, choice } = scene;
  const tiles = drawnLast(view.hand, view.drawn);
  const boxes = handBoxes(scene, box, tiles.length);
  const discarding = prompt !== null && view.offered === null;
  // Only the Discard button gives up a win.
  const mayWin = prompt?.actions.includes("win");

  return handKeys(tiles).map((key, place) => {
    const name = tiles[place];
    const chosen = choice?.key === key;
    const onTap = () => {
      if (!discarding) scene.askWhy(`discard ${name}`);
      else if (chosen && !mayWin) scene.act(`discard ${name}`);
      else scene.choose({ key, tile: name });
    };
    return {
      key,
      box: boxes[place],
      art: () => tile(name),
      label: tileName(name),
      marks: { playable: discarding, chosen, lifted: chosen },
      from: wall,
      layer: chosen ? 6 : 5,
      onTap,
    };
  });
}

/**
 * The drawn tile's place is always kept free, so that the others stay where they are.
 * @param {Scene} scene @param {Box} box @param {number} count
 */
function handBoxes({ view, size }, box, count) {
  const hasExtra = count % 3 === 2;
  const kept = hasExtra ? count - 1 : count;
  const apart = view.drawn !== null || !hasExtra;
  /** @param {Box} row @param {number} standing @param {number} room */
  const lastRow = (row, standing, room) =>
    line(row, TILE, apart ? [standing, 1] : [standing + 1], { room }).flat();
  if (!hasTwoRows(size)) return lastRow(box, kept, 14.4);

  const cloth = new Cloth(box);
  const above = kept < TILES_A_ROW ? 0 : Math.ceil((kept + 1) / 2);
  const room = TILES_A_ROW + 0.4;
  const [first] = line(cloth.cut("top", box.height / 2 - 1, 2), TILE, [above], { room });
  return [...first, ...lastRow(cloth.rest, kept - above, room)];
}

/**
 * The latest call, shown for a moment before the seat that made it.
 * @param {MahjongView} view @param {Place[]} places @param {Box} centre @returns {Item[]}
 */
function call({ history, options }, places, centre) {
  const number = history.findLastIndex(({ code }) => /claimed|-kong|won/.test(code));
  if (number < 0 || number < history.length - 2) return [];
  const { code, values } = history[number];
  const text = code.includes("won")
    ? say(`mahjong.win-call.${options.rules}`)
    : say(`mahjong.call.${values.kind ?? "kong"}`);
  const { side } = places[values.seat];
  const depth = side === "left" || side === "right" ? CALL.width : CALL.height;
  const box = around(middle(new Cloth(centre).cut(side, depth)), CALL);
  return [{ key: `call:${number}`, box, layer: 50, art: () => html("p", { class: "call" }, text) }];
}

/** @param {Scene} scene @returns {{hint?: string, buttons?: Button[]}} */
function choices(scene) {
  const { view, prompt, choice } = scene;
  const parts = prompt?.parts;
  const isKong = view.phase === "robbing";
  const offer = { tile: view.offered };
  if (!parts) {
    const asking = view.offered && say(`mahjong.table.${isKong ? "asking-kong" : "asking"}`, offer);
    return { hint: barredWin(view) ?? asking ?? undefined };
  }
  const buttons = parts.filter(({ verb }) => verb !== "discard").map((part) => claim(scene, part));
  const mayWin = prompt.actions.includes("win");
  const faan = view.win_in_sight?.faan ?? null;
  const worth = mayWin && faan !== null ? say("mahjong.table.may-win-faan", { faan }) : undefined;
  if (view.offered) {
    const question = say(`mahjong.table.${isKong ? "rob" : "claim"}`, offer);
    if (view.win_in_sight && !mayWin) return { hint: barredWin(view), buttons };
    return { hint: worth ? `${question} ${worth}` : question, buttons };
  }

  if (!mayWin && buttons.length === 0) {
    buttons.push({ text: say("page.why-no-win"), kind: "quiet", onTap: () => scene.askWhy("win") });
  }
  buttons.push({
    text: say("mahjong.table.discard"),
    kind: mayWin ? undefined : "primary",
    pieces: choice && [tile(choice.tile)],
    disabled: !choice,
    onTap: () => choice && scene.act(`discard ${choice.tile}`),
  });
  const step = mayWin ? "may-win" : choice ? "confirm" : "choose";
  const note = mayWin ? worth : choice ? undefined : barredWin(view);
  return { hint: note ?? say(`mahjong.table.${step}`, choice), buttons };
}

/** @param {Scene} scene @param {Part} part @returns {Button} */
function claim({ view, act }, { action, verb, tiles }) {
  const onTap = () => act(action);
  if (verb === "win") {
    return { text: say(`mahjong.win-call.${view.options.rules}`), kind: "primary", onTap };
  }
  const text = say(`mahjong.call.${verb}`);
  if (verb === "pass") return { text, onTap };
  const label = say("mahjong.table.group", { kind: verb, tiles });
  return { text, label, pieces: tiles.map(tile), onTap };
}

/** @param {MahjongView} view @param {number} seat */
export function finalHand(view, seat) {
  const concealed = view.win?.seat === seat ? view.win.groups : [view.open_hands?.[seat] ?? []];
  const exposed = view.exposed[seat].map(({ tiles }) => tiles);
  const all = [...concealed, ...exposed, view.flowers[seat]].filter((tiles) => tiles.length);
  return all.map((tiles) => group(tiles.map(namedTile)));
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
