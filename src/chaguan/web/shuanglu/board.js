// The long inlaid board, and where each of its points lies.
//
// It is laid out lying down, with the near side's palace at the bottom right. On a narrow screen
// it stands up, as it lies between two players: White goes from right to left.

import { circle, lettering, moved, path, piece, slab } from "../shell/art.js";
import { around, clamp, inset, scaled } from "../shell/boxes.js";
import { say } from "../shell/words.js";
import { GATES, HORSE } from "./pieces.js";

/** @import { Box, Point, Size } from "../shell/types.js" */
/** @import { Layout } from "./table.js" */

const GATE_SLOTS = 1.1;
export const USUAL_STACK = 6;

export class Board {
  /** @param {Box} box @param {{standing: boolean, mirrored: boolean, layout: Layout}} how */
  constructor(box, { standing, mirrored, layout }) {
    this.box = box;
    this.layout = layout;
    this.standing = standing;
    this.mirrored = mirrored;
    this.length = standing ? box.height : box.width;
    this.breadth = standing ? box.width : box.height;
    this.rim = clamp(this.breadth * 0.052, 14, 28);
    this.end = this.rim / 2;
    this.slot = (this.length - 2 * this.end) / (12 + GATE_SLOTS);
    this.lane = clamp(this.breadth * 0.15, 34, 90);
    this.depth = (this.breadth - this.lane) / 2 - this.rim;
    const width = standing
      ? Math.min((0.98 * this.slot * HORSE.width) / HORSE.height, this.depth / (USUAL_STACK + 1))
      : Math.min(0.48 * this.slot, this.depth / 5.4);
    /** @type {Size} */
    this.horseSize = scaled(HORSE, width);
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
    return around(this.onRoad(point, this.depth / 2), this.size(this.slot - 2, this.depth));
  }

  get markRadius() {
    return Math.min(0.27 * this.slot, 0.07 * this.depth + 1);
  }

  /** @param {number} point @param {number} place @param {number} count */
  horseOn(point, place, count) {
    const extent = this.standing ? this.horseSize.width : this.horseSize.height;
    const first = 2 * this.markRadius + 3 + extent / 2;
    const step = (this.depth - first - extent / 2) / (Math.max(count, USUAL_STACK) - 1);
    // Seen from the side, a file of horses would hide each other, so they stand in two.
    const aside = this.standing || count === 1 ? 0 : (place % 2 ? 0.225 : -0.225) * this.slot;
    return around(this.onRoad(point, first + place * step, aside), this.horseSize);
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
    return this.laneAt(isNear ? 0.58 : 0.42, 2);
  }

  /** Where the two rows join, for a variant that has gates there. */
  get gates() {
    const size = scaled(
      GATES,
      Math.min(this.lane - 2, (1.25 * this.slot * GATES.width) / GATES.height),
    );
    const centre = this.at(this.end + 0.6 * this.slot, this.breadth / 2);
    return around(centre, size);
  }

  art() {
    const { box, rim, end, slot, length, breadth } = this;
    const field = around(
      this.at(length / 2, breadth / 2),
      this.size(length - 2 * end, breadth - 2 * rim),
    );
    const palace = around(
      this.onRoad(4, this.depth / 2, slot / 2),
      this.size(6 * slot, this.depth),
    );
    const all = Array.from({ length: 24 }, (_, place) => place + 1);
    const points = this.layout.from_hand ? all.filter((point) => point <= 6 || point >= 19) : all;
    const numbers = points.map((point) => {
      // Where the sides never meet, each counts only its own six points.
      const number = this.layout.from_hand ? Math.min(point, 25 - point) : point;
      const { x, y } = this.onRoad(point, -rim / 2);
      return lettering("numeral brass", String(number), x, y, 0.58 * rim);
    });
    const drawing = moved(
      `translate(${-box.x} ${-box.y})`,
      panel("shadow", { ...box, x: box.x + 2, y: box.y + 5 }, 12),
      panel("rosewood", box, 10),
      panel("elm", field, 3),
      panel("elm-light", palace, 3),
      ...this.#grain(),
      panel("brass line", inset(field, -1), 4),
      ...points.map((point) => flower(this.onRoad(point, this.markRadius + 2), this.markRadius)),
      ...this.#crescents(),
      ...(this.layout.from_hand ? this.#mats() : this.#signs()),
      ...numbers,
    );
    return piece("board", box, drawing);
  }

  #grain() {
    return Array.from({ length: 13 }, (_, streak) => {
      const across = this.rim + ((streak + 0.5) / 13) * (this.breadth - 2 * this.rim);
      const sway = (((streak * 7) % 5) - 2) * 0.012 * this.breadth;
      const [from, bend, to] = [
        this.at(this.end + 2, across),
        this.at(this.length * (0.3 + 0.1 * (streak % 4)), across + sway),
        this.at(this.length - this.end - 2, across),
      ];
      return path(
        "elm-grain line thick",
        `M${from.x} ${from.y} Q${bend.x} ${bend.y} ${to.x} ${to.y}`,
      );
    });
  }

  /** Horses in hand wait on a mat, over the points that such a variant does not use. */
  #mats() {
    return [10, 15].flatMap((point) => {
      const size = this.size(6 * this.slot - 4, this.depth - 4);
      const mat = around(this.onRoad(point, this.depth / 2, this.slot / 2), size);
      const { x, y } = this.onRoad(point, 0.7 * this.rim, this.slot / 2);
      const name = lettering("numeral ivory", say("shuanglu.table.mat"), 0, 0, 0.65 * this.rim);
      return [
        panel("jade-side", mat, 6),
        moved(`translate(${x} ${y}) rotate(${this.standing ? 90 : 0})`, name),
      ];
    });
  }

  /** Arrows that show the near side's way round, and a name for its palace. */
  #signs() {
    const inwards = this.depth - 0.2 * this.slot;
    const arrows = [22, 16, 10].map((point) => {
      const from = this.onRoad(point, inwards);
      const to = this.onRoad(point - 1, inwards);
      return moved(
        `translate(${from.x} ${from.y}) rotate(${bearing(from, to)}) scale(${this.slot})`,
        path("shine", "M-0.2 -0.04 H0.8 V-0.16 L1.2 0 L0.8 0.16 V0.04 H-0.2 Z"),
      );
    });
    const { x, y } = this.onRoad(4, inwards - 2, this.slot / 2);
    const name = lettering("numeral shine", say("shuanglu.table.palace"), 0, 0, 0.75 * this.rim);
    return [...arrows, moved(`translate(${x} ${y}) rotate(${this.standing ? 90 : 0})`, name)];
  }

  /** A crescent in the middle of each side, its horns towards the rim. */
  #crescents() {
    const radius = 0.46 * GATE_SLOTS * this.slot;
    const centre = this.at(this.length / 2, this.breadth / 2);
    return [this.rim + 0.35 * radius, this.breadth - this.rim - 0.35 * radius].map((across) => {
      const { x, y } = this.at(this.length / 2, across);
      const turn = bearing({ x, y }, centre) - 90;
      return moved(
        `translate(${x} ${y}) rotate(${turn}) scale(${radius})`,
        path("ivory", "M-1 -0.1 A1 1.1 0 1 0 1 -0.1 A1.08 0.95 0 0 1 -1 -0.1 Z"),
      );
    });
  }
}

/** @param {Point} from @param {Point} to In degrees. */
function bearing(from, to) {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}

/** @param {string} paint @param {Box} box @param {number} rounding */
function panel(paint, { x, y, width, height }, rounding) {
  return slab(paint, x, y, width, height, rounding);
}

/** @param {Point} point @param {number} radius The round inlay that marks a point. */
function flower({ x, y }, radius) {
  const petals = Array.from({ length: 6 }, (_, petal) =>
    moved(`rotate(${60 * petal})`, circle("ivory", 0, -0.56, 0.27)),
  );
  return moved(
    `translate(${x} ${y}) scale(${radius})`,
    circle("rosewood", 0, 0, 1),
    ...petals,
    circle("lacquer", 0, 0, 0.24),
  );
}
