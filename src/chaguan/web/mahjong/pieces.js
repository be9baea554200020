// Mahjong tiles: their bodies, backs and the wall's stacks.

import { lettering, named, piece, slab } from "../shell/art.js";
import { svg } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { face } from "./faces.js";

export const TILE = { width: 60, height: 80 };

/** @param {string} name Such as `5m`. */
export function tile(name) {
  const isHonour = "zf".includes(name[1]);
  const label = isHonour ? say(`mahjong.corner.${name}`) : name[0];
  return piece(
    "tile",
    TILE,
    slab("shadow", 1, 8, 60, 74, 8),
    slab("jade-side", 0.7, 8, 58.6, 72, 7),
    slab("ivory-side", 0.7, 3, 58.6, 73, 7),
    slab("ivory", 0.7, 0, 58.6, 72, 7),
    svg("g", { class: "face" }, ...face(name)),
    lettering("label black", label, isHonour ? 5 + 6 * label.length : 8.5, 9.5, 15),
  );
}

/** @param {string} name */
export function tileName(name) {
  return say(`mahjong.tile.${name}`);
}

/** @param {string} name */
export function namedTile(name) {
  return named(tile(name), tileName(name));
}

export function tileBack() {
  return piece(
    "tile",
    TILE,
    slab("shadow", 1, 8, 60, 74, 8),
    slab("ivory-side", 1, 8, 58, 72, 7),
    slab("jade-side", 1, 3, 58, 69, 7),
    slab("jade", 1, 0, 58, 68, 7),
    slab("shine", 7, 5, 46, 4, 2),
  );
}

/** @param {number} height One tile or two. */
export function wallStack(height) {
  /** @param {number} top */
  const layer = (top) => [
    slab("ivory-side", 2, top + 8, 56, 54, 6),
    slab("jade-side", 2, top, 56, 53, 6),
  ];
  return piece(
    "stack",
    TILE,
    slab("shadow", 2, 26, 59, 57, 7),
    ...layer(18),
    ...(height === 2 ? [...layer(0), slab("jade", 2, 0, 56, 49, 6)] : []),
  );
}
