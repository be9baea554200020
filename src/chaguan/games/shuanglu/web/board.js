// Where each point of the long board lies.
//
// It is laid out lying down, with the near side's palace at the bottom right. On a narrow screen
// it stands up, as it lies between two players: White goes from right to left.

import { around, clamp, middle, scaled } from "../shell/boxes.js";
import { GATES, HORSE } from "./pieces.js";

/** @import { Box, Point, Size } from "../shell/types.js" */
/** @import { Layout } from "./table.js" */

export const GATE_SLOTS = 1;
export const USUAL_STACK = 6;

const POINTS = Array.from({ length: 24 }, (_, place) => place + 1);

export class Board {
  /** @param {Box} box @param {{standing: boolean, mirrored: boolean, layout: Layout}} how */
  constructor(box, { standing, mirrored, layout }) {
    this.box = box;
    this.layout = layout;
    this.standing = standing;
    this.mirrored = mirrored;
    this.length = standing ? box.height : box.width;
    this.breadth = standing ? box.width : box.height;
    this.rim = clamp(this.breadth * 0.052, 12, 36);
    this.end = this.rim / 2;
    this.slot = (this.length - 2 * this.end) / (12 + GATE_SLOTS);
    this.lane = clamp(this.breadth * 0.14, 24, 110);
    this.depth = (this.breadth - this.lane) / 2 - this.rim;
    this.markRadius = Math.min(0.27 * this.slot, 0.06 * this.depth + 1);
    /** How far in from the rim a point's horses begin. */
    this.clearance = 2 * this.markRadius + 4;
    /** Horses that stand side by side leave a gap, so that each point's are seen as one group. */
    this.abreast = (standing ? 0.97 : 0.84) * this.slot;
    const usual = formation(this.abreast, this.depth - this.clearance, USUAL_STACK, standing);
    this.files = usual.files;
    /** @type {Size} */
    this.horseSize = scaled(HORSE, usual.width);
  }

  /** Where the sides never meet, each uses only the six of its palace. */
  get points() {
    return POINTS.filter((point) => !this.layout.from_hand || point <= 6 || point >= 19);
  }

  /**
   * A spot on the screen, from its distance along the board and across from the far row.
   * @param {number} along @param {number} across @returns {Point}
   */
  at(along, across) {
    const { x, y } = this.box;
    if (!this.standing) return { x: x + along, y: y + across };
    return { x: x + (this.mirrored ? across : this.breadth - across), y: y + along };
  }

  /** @param {number} along @param {number} across @returns {Size} */
  size(along, across) {
    return this.standing ? { width: across, height: along } : { width: along, height: across };
  }

  /**
   * A spot on a point's road, so far in from the rim.
   * @param {number} point In the near side's numbering.
   * @param {number} inwards @param {number} [aside]
   */
  onRoad(point, inwards, aside = 0) {
    const column = point > 12 ? point - 13 : 12 - point;
    const along = this.end + (column + 0.5 + (column > 5 ? GATE_SLOTS : 0)) * this.slot + aside;
    return this.at(along, point > 12 ? this.rim + inwards : this.breadth - this.rim - inwards);
  }

  /** @param {number} point */
  road(point) {
    return around(this.onRoad(point, this.depth / 2), this.size(this.slot - 1, this.depth));
  }

  /**
   * No horse hides another: on a crowded point they are drawn smaller, in more files.
   * @param {number} point @param {number} place @param {number} count
   */
  horseOn(point, place, count) {
    const room = Math.max(count, USUAL_STACK);
    const across = this.depth - this.clearance;
    const { files, width } = formation(this.abreast, across, room, this.standing);
    const { inwards, aside, size } = this.#inFormation(files, width, place, count);
    return around(this.onRoad(point, this.clearance + inwards, aside), size);
  }

  /** @param {number} point @param {number} count The first empty rank, if there is one. */
  behindHorsesOn(point, count) {
    const place = Math.ceil(count / this.files) * this.files;
    return place < USUAL_STACK ? this.horseOn(point, place, place + 1) : undefined;
  }

  /** @param {boolean} isNear @param {number} place @param {number} count */
  horseOnBar(isNear, place, count) {
    const bar = this.bar(isNear);
    const best = formation(bar.width, bar.height, count, false);
    const size = scaled(HORSE, Math.min(best.width, this.horseSize.width));
    const columns = Math.min(best.files, count);
    const rows = Math.ceil(count / columns);
    const { x, y } = middle(bar);
    const across = ((place % columns) - (columns - 1) / 2) * size.width;
    const down = (Math.floor(place / columns) - (rows - 1) / 2) * size.height;
    return around({ x: x + across, y: y + down }, size);
  }

  /** @param {number} files @param {number} width @param {number} place @param {number} count */
  #inFormation(files, width, place, count) {
    const size = scaled(HORSE, width);
    const [along, across] = this.standing ? [size.height, size.width] : [size.width, size.height];
    const rank = Math.floor(place / files);
    const abreast = Math.min(files, count - rank * files);
    const aside = ((place % files) - (abreast - 1) / 2) * along;
    return { inwards: (rank + 0.5) * across, aside, size };
  }

  /**
   * Part of the lane down the middle.
   * @param {number} share Where its centre is, from 0 to 1. @param {number} slots How long it is.
   */
  laneAt(share, slots) {
    const centre = this.at(share * this.length, this.breadth / 2);
    return around(centre, this.size(slots * this.slot, this.lane - 6));
  }

  /** @param {boolean} isNear Where a side's hit horses wait. */
  bar(isNear) {
    return this.laneAt(isNear ? 0.572 : 0.428, 1.9);
  }

  /** Where the two rows join, for a variant that has gates there. */
  get gates() {
    const longest = this.standing ? (this.slot * GATES.width) / GATES.height : this.slot;
    const size = scaled(GATES, Math.min(this.lane - 2, 1.1 * longest));
    return around(this.at(this.end + 0.56 * this.slot, this.breadth / 2), size);
  }
}

/**
 * How many files let so many horses be the largest, and how wide each horse then is.
 * @param {number} along @param {number} across @param {number} count @param {boolean} standing
 */
function formation(along, across, count, standing) {
  const tallness = HORSE.height / HORSE.width;
  const [abreast, behind] = standing ? [tallness, 1] : [1, tallness];
  const formations = Array.from({ length: count }, (_, place) => {
    const files = place + 1;
    const ranks = Math.ceil(count / files);
    return { files, width: Math.min(along / files / abreast, across / ranks / behind) };
  });
  return formations.reduce((best, other) => (other.width > best.width ? other : best));
}
