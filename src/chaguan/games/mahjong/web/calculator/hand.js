// The hand being entered, what a tap does to it, and the server's reply. Only the server scores it.

import { say } from "../../../../web/words.js";

/** @import { GameEvent } from "../../../../web/api/types.js" */
/** @typedef {"tile" | "chow" | "pung" | "kong" | "concealed-kong" | "win"} Mode What a tap adds. */
/**
 * @typedef {object} Tiles
 * @property {string[]} concealed In the order tapped. The last is the one that won.
 * @property {string[][]} exposed
 * @property {string[][]} concealed_kongs
 * @property {string[]} flowers
 */
/**
 * @typedef {object} Ways How the hand was won.
 * @property {string} seat_wind
 * @property {string} round_wind
 * @property {boolean} self_drawn
 * @property {number} replacement
 * @property {boolean} robbed
 * @property {boolean} last_tile
 * @property {boolean} heavenly
 * @property {boolean} earthly
 */
/** @typedef {Tiles & Ways} Hand */
/** @typedef {Ways & {tiles: string, words: string}} Counted A hand as a sheet stores it. */
/** @typedef {{tile: string, on_discard: number | null, self_drawn: number | null}} Wait */
/**
 * @typedef {object} Verdict The server's evaluation of a hand.
 * @property {"win" | "too-small" | "waiting"} verdict
 * @property {number | null} faan
 * @property {number | null} paid_faan
 * @property {number} short_by
 * @property {{name: string, faan: number}[]} patterns
 * @property {string[][]} groups
 * @property {boolean} self_drawn
 * @property {boolean} by_flowers
 * @property {{role: string, amount: number, working: GameEvent[]}[]} payments
 * @property {number} total
 * @property {boolean} liability
 * @property {Wait[]} waits
 */
/**
 * @typedef {object} Reply What `/faan/verdict` answers.
 * @property {Hand} hand
 * @property {string} text The hand in notation.
 * @property {boolean} is_full It has as many tiles as a hand that wins.
 * @property {Verdict} [result]
 * @property {{code: string, values: Record<string, any>}} [problem]
 */

/** @typedef {{faan: number, byFlowers: boolean, liability: boolean, counted: Counted}} Result */

/** Well over any hand, so that one tile too many is explained and not just ignored. */
const MAX_TILES = 30;
/** @type {Hand} */
export const EMPTY = {
  concealed: [],
  exposed: [],
  concealed_kongs: [],
  flowers: [],
  seat_wind: "E",
  round_wind: "E",
  self_drawn: false,
  replacement: 0,
  robbed: false,
  last_tile: false,
  heavenly: false,
  earthly: false,
};

/** @param {string} tile */
export function isFlower(tile) {
  return tile[1] === "f";
}

/** @param {Hand} hand @param {Mode} mode @param {string} tile */
export function canTap(hand, mode, tile) {
  if (mode === "tile") return true;
  if (mode === "win") return hand.concealed.includes(tile);
  return !isFlower(tile) && !(mode === "chow" && tile[1] === "z");
}

/** List all the tiles but the flowers. @param {Hand} hand */
export function tilesOf({ concealed, exposed, concealed_kongs }) {
  return [concealed, ...exposed, ...concealed_kongs].flat();
}

/**
 * Return what a tap on a tile changes in the hand.
 * @param {Hand} hand @param {Mode} mode @param {string} tile @returns {Partial<Hand>}
 */
export function applyTap(hand, mode, tile) {
  if (isFlower(tile)) {
    const others = hand.flowers.filter((flower) => flower !== tile);
    return { flowers: hand.flowers.includes(tile) ? others : [...others, tile].sort() };
  }
  if (mode === "win") return { concealed: [...withoutOne(hand.concealed, tile), tile] };
  if (tilesOf(hand).length >= MAX_TILES) return {};
  if (mode === "tile") return { concealed: [...hand.concealed, tile] };
  const group = mode === "chow" ? runFrom(tile) : Array(mode === "pung" ? 3 : 4).fill(tile);
  const place = mode === "concealed-kong" ? "concealed_kongs" : "exposed";
  return { [place]: [...hand[place], group] };
}

/** Return the run that starts at a tile; 8 and 9 give 7, 8, 9. @param {string} tile */
function runFrom([number, suit]) {
  const lowest = Math.min(Number(number), 7);
  return [0, 1, 2].map((step) => `${lowest + step}${suit}`);
}

/** Remove one copy of a tile. @param {string[]} items @param {string} item */
export function withoutOne(items, item) {
  const gone = items.indexOf(item);
  return items.filter((_, index) => index !== gone);
}

/**
 * Return the hand as the server takes it. Typed text stands for all the tiles.
 * @param {Hand} hand @param {string} [typed]
 */
export function toRequest({ concealed, exposed, concealed_kongs, flowers, ...ways }, typed) {
  const groups = [
    ...exposed.map((group) => `[${group.join("")}]`),
    ...concealed_kongs.map((group) => `(${group.join("")})`),
  ];
  return { tiles: typed ?? [...groups, ...flowers, ...concealed].join(" "), ways };
}

/** @param {Reply} reply @param {Verdict} verdict @returns {Result} */
export function resultOf({ hand, text }, verdict) {
  const counted = {
    ...toRequest(hand).ways,
    tiles: text,
    words: patternsInWords(verdict.patterns),
  };
  return {
    faan: verdict.faan ?? 0,
    byFlowers: verdict.by_flowers,
    liability: verdict.liability,
    counted,
  };
}

/** List the patterns for a sheet's note. @param {Verdict["patterns"]} patterns */
export function patternsInWords(patterns) {
  const named = patterns.map(({ name, faan }) => `${say(`mahjong.pattern.${name}`)} ${faan}`);
  return named.join(say("list-separator"));
}
