// The wall: four sides of stacks, which is broken at the start of a deal and shrinks from there.

import { TUMBLE_MS } from "../../../web/drawing/animation.js";
import { BoxCutter, enclosing, inset, isVertical, middle } from "../../../web/drawing/geometry.js";
import { piece } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { stackShapes, wallStack } from "./pieces.js";

/** @import { Box, Point } from "../../../web/drawing/geometry.js" */
/** @import { Place } from "../../../web/drawing/seating.js" */
/** @import { Item } from "../../../web/game-client/types.js" */
/** @import { MahjongView } from "./table.js" */

const BREAK_MS = TUMBLE_MS + 500;
const DEALT_A_TIME = 4;
const HANDFUL_MS = 95;

/** @param {MahjongView} view */
export function isOpening({ history, is_over }) {
  return !is_over && history.every(({ code }) => /dealt|flower|replaced|barred/.test(code));
}

export class Wall {
  /** @param {MahjongView} view @param {Place[]} places @param {Box} box @param {number} depth */
  constructor(view, places, box, depth) {
    this.view = view;
    this.box = box;
    this.depth = depth;
    /** Every stack's place, clockwise from the right end of seat 0's wall. */
    this.stacks = [0, 3, 2, 1].flatMap((seat) => this.#side(places[seat]));
    const dealt = view.hand_sizes.reduce((sum, size) => sum + size);
    /** Counted in tiles. It holds only while the deal is opening. */
    this.breakAt = view.wall_start - dealt;
  }

  /** @param {Place} place Each side runs into the corner on its left, as a windmill's sails do. */
  #side({ side }) {
    const count = this.view.full_wall / 8;
    const strip = new BoxCutter(this.box).cut(side, this.depth);
    const isDown = isVertical(side);
    const step = ((isDown ? strip.height : strip.width) - this.depth - 2) / count;
    const isReversed = side === "bottom" || side === "left";
    return Array.from({ length: count }, (_, place) => {
      const along = this.depth + 2 + place * step;
      const offset = isReversed ? (isDown ? strip.height : strip.width) - along - step : along;
      if (isDown) return { ...strip, y: strip.y + offset, height: step };
      return { ...strip, x: strip.x + offset, width: step };
    });
  }

  /** @param {number} tile Its place in the ring, which may be counted past either end. */
  #stackOf(tile) {
    const { full_wall } = this.view;
    return this.stacks[Math.floor(((tile + full_wall) % full_wall) / 2)];
  }

  /** @returns {Point} Where the latest tile was drawn from. */
  get source() {
    const { wall_start, wall_size, history } = this.view;
    const fromFarEnd = history.at(-1)?.code.includes("replaced");
    return middle(this.#stackOf(fromFarEnd ? wall_start + wall_size : wall_start - 1));
  }

  /**
   * Where and when a tile of a hand arrives. They are dealt four at a time, from the dealer on.
   * @param {number} seat @param {number} place
   * @returns {{from: Point, delay?: number}}
   */
  arrival(seat, place) {
    if (!isOpening(this.view)) return { from: this.source };
    const round = Math.floor(place / DEALT_A_TIME);
    const handful = Math.min(4 * round + ((seat - this.view.dealer + 4) % 4), 13);
    const from = middle(this.#stackOf(this.breakAt + DEALT_A_TIME * handful));
    return { from, delay: BREAK_MS + handful * HANDFUL_MS };
  }

  /** @returns {Item[]} */
  items() {
    const { wall_start, wall_size, full_wall } = this.view;
    /** @param {number} tile */
    const stands = (tile) => (tile - wall_start + full_wall) % full_wall < wall_size;
    const heights = this.stacks.map((_, stack) => [2 * stack, 2 * stack + 1].filter(stands).length);
    const aSide = full_wall / 8;
    const standing = [0, 1, 2, 3].flatMap((side) => {
      const stacks = this.stacks
        .map((box, stack) => ({ box, height: heights[stack] }))
        .slice(side * aSide, (side + 1) * aSide)
        .filter(({ height }) => height > 0);
      return stacks.length ? [run(`wall:${side}`, stacks)] : [];
    });
    const bed = {
      key: "wall",
      box: inset(this.box, this.depth / 2),
      label: say("mahjong.wall", { count: wall_size }),
      art: () => html("div", { class: "outline" }),
    };
    return [bed, ...standing, ...(isOpening(this.view) ? this.#beingDealt() : [])];
  }

  /** @returns {Item[]} The stacks that are about to be taken. The first two mark the break. */
  #beingDealt() {
    const count = Math.ceil((this.view.wall_start - this.breakAt) / 2);
    return Array.from({ length: count }, (_, stack) => {
      const box = this.#stackOf(this.breakAt + 2 * stack);
      const until = BREAK_MS + Math.floor(stack / 2) * HANDFUL_MS;
      const art = () => wallStack(2, box);
      return { key: `dealt:${stack}`, box, until, art, marks: { break: stack < 2 }, layer: 1 };
    });
  }
}

/**
 * What stands of one side, as one drawing: a phone is slow to move among seventy small ones.
 * @param {string} key @param {{box: Box, height: number}[]} stacks @returns {Item}
 */
function run(key, stacks) {
  const box = enclosing(stacks.map((stack) => stack.box));
  const look = JSON.stringify(stacks);
  const shapes = () =>
    stacks.flatMap((stack) =>
      stackShapes(stack.height, { ...stack.box, x: stack.box.x - box.x, y: stack.box.y - box.y }),
    );
  return { key: `${key}:${stacks.length}`, box, look, art: () => piece("wall", box, ...shapes()) };
}
