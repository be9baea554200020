// Mahjong tiles: their bodies, backs and the wall's stacks.

import { lettering, named, path, piece, slab } from "../shell/art.js";
import { svg } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { face } from "./faces.js";

/** @import { Box, Size } from "../shell/types.js" */

export const TILE = { width: 60, height: 80 };

/** @param {string} name Such as `5m`. */
export function tile(name) {
  const isHonour = "zf".includes(name[1]);
  const label = isHonour ? say(`mahjong.corner.${name}`) : name[0];
  return piece(
    "tile",
    TILE,
    slab("shadow", 1.5, 8, 59.5, 75, 8),
    slab("bamboo-side", 1, 8, 58, 72, 7),
    slab("ivory-side", 1, 3, 58, 73, 7),
    slab("ivory", 1, 0, 58, 72, 7),
    slab("gloss", 1, 0, 58, 72, 7),
    svg("g", { class: "face" }, ...face(name)),
    lettering("label black", label, isHonour ? 5 + 6 * label.length : 9, 9.5, 16),
    slab("halo line", 1, 0, 58, 79, 8),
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

/** A tile is bone on its face, and bamboo on its back. */
export function tileBack() {
  return piece(
    "tile",
    TILE,
    slab("shadow", 1.5, 8, 59.5, 75, 8),
    slab("ivory-side", 1, 8, 58, 72, 7),
    slab("bamboo-side", 1, 3, 58, 69, 7),
    slab("bamboo", 1, 0, 58, 68, 7),
    path("grain line thick", "M15 4 V64 M27 3 V65 M35 5 V63 M47 4 V64"),
    slab("gloss", 1, 0, 58, 68, 7),
    slab("bamboo-side line thick", 1.5, 0.5, 57, 68, 7),
  );
}

/**
 * A stack of the wall, seen from above and a little in front, as shapes of a larger drawing.
 * @param {number} height One tile or two. @param {Box} box
 */
export function stackShapes(height, { x, y, ...size }) {
  const unit = Math.min(size.width, size.height) / 20;
  const [width, top] = [size.width - unit, size.height - 6 * unit];
  /** @param {string} paint @param {number} drop */
  const layer = (paint, drop) => slab(paint, x + unit / 2, y + drop * unit, width, top, 2.5 * unit);
  const lower = [layer("shadow", 7.5), layer("ivory-side", 6), layer("bamboo-side", 4)];
  return height === 2 ? [...lower, layer("ivory", 2.2), layer("bamboo", 0)] : lower;
}

/** @param {number} height @param {Size} [size] */
export function wallStack(height, size = TILE) {
  return piece("stack", size, ...stackShapes(height, { ...size, x: 0, y: 0 }));
}
