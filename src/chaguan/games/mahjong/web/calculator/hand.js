// The hand being entered, and what each tap does to it. Only the server judges it.

/** @typedef {"tile" | "chow" | "pung" | "kong" | "concealed-kong" | "win"} Mode */
/**
 * @typedef {object} Tiles
 * @property {string[]} concealed In the order tapped. The last is the one that won.
 * @property {string[][]} exposed
 * @property {string[][]} concealed_kongs
 * @property {string[]} flowers
 */
/**
 * @typedef {object} Ways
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
/** @typedef {Ways & {tiles: string, words: string}} Counted As club/faan/counted.py has it. */

/** Well over any hand, so that one tile too many is explained and not just ignored. */
const MOST_TILES = 30;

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

/** @param {Hand} hand All but the flowers. */
export function tilesOf({ concealed, exposed, concealed_kongs }) {
  return [concealed, ...exposed, ...concealed_kongs].flat();
}

/** @param {Hand} hand @param {Mode} mode @param {string} tile @returns {Partial<Hand>} */
export function tapped(hand, mode, tile) {
  if (isFlower(tile)) {
    const others = hand.flowers.filter((flower) => flower !== tile);
    return { flowers: hand.flowers.includes(tile) ? others : [...others, tile].sort() };
  }
  if (mode === "win") return { concealed: [...lessOne(hand.concealed, tile), tile] };
  if (tilesOf(hand).length >= MOST_TILES) return {};
  if (mode === "tile") return { concealed: [...hand.concealed, tile] };
  const group = mode === "chow" ? runFrom(tile) : Array(mode === "pung" ? 3 : 4).fill(tile);
  const place = mode === "concealed-kong" ? "concealed_kongs" : "exposed";
  return { [place]: [...hand[place], group] };
}

/** @param {string} tile An 8 or a 9 starts no run, and is taken to mean 7, 8, 9. */
function runFrom([number, suit]) {
  const lowest = Math.min(Number(number), 7);
  return [0, 1, 2].map((step) => `${lowest + step}${suit}`);
}

/** @template Item @param {Item[]} items @param {Item} item Its first copy goes, if it has one. */
export function lessOne(items, item) {
  const gone = items.indexOf(item);
  return items.filter((_, place) => place !== gone);
}

/** @param {Hand} hand @param {string} [typed] It stands for all the tiles. */
export function asQuestion({ concealed, exposed, concealed_kongs, flowers, ...ways }, typed) {
  const groups = [
    ...exposed.map((group) => `[${group.join("")}]`),
    ...concealed_kongs.map((group) => `(${group.join("")})`),
  ];
  return { tiles: typed ?? [...groups, ...flowers, ...concealed].join(" "), ways };
}
