// The start of a deal: a stack is turned, its total is counted round the table, and hands are dealt.

import { around, line, scaled } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { DISC, disc, discBack, discName } from "./pieces.js";
import { caption, stackPoint, towards } from "./ring.js";

/** @import { Side } from "../shell/boxes.js" */
/** @import { Place } from "../shell/seating.js" */
/** @import { Item } from "../shell/types.js" */
/** @import { Ring } from "./ring.js" */
/** @import { TaGouTaDoiView } from "./table.js" */

const PIECES = 32;
const TURNED_MS = 550;
const COUNT_MS = 1700;
const SLOWEST_BEAT_MS = 260;
const STACK_MS = 55;

/** @type {Record<Side, number>} Each side's direction from the middle, in turns. */
const BEARINGS = { right: 0, bottom: 0.25, left: 0.5, top: 0.75 };

/** @param {TaGouTaDoiView} view */
export function isOpening({ history }) {
  return history.at(-1)?.code === "ta-gou-ta-doi.started";
}

export class Opening {
  /** @param {TaGouTaDoiView} view @param {Place[]} places @param {Ring} ring */
  static of(view, places, ring) {
    return isOpening(view) ? new Opening(view, places, ring) : undefined;
  }

  /** @param {TaGouTaDoiView} view @param {Place[]} places @param {Ring} ring */
  constructor(view, places, ring) {
    const [turned, started] = view.history;
    this.view = view;
    this.places = places;
    this.ring = ring;
    /** @type {number} */
    this.turner = turned.values.seat;
    /** @type {number} */
    this.starter = started.values.seat;
    /** @type {string[]} */
    this.pieces = turned.values.pieces;
    /** @type {number} */
    this.total = turned.values.total;
    this.beat = Math.min(COUNT_MS / this.total, SLOWEST_BEAT_MS);
    this.countedAt = TURNED_MS + this.total * this.beat;
  }

  /** @param {number} seat @param {number} place Hands are dealt by stacks, from the starter on. */
  arrival(seat, place) {
    const players = this.places.length;
    const stack = Math.floor(place / 2) * players + ((seat - this.starter + players) % players);
    return { from: stackPoint(this.ring, stack), delay: this.countedAt + stack * STACK_MS };
  }

  /** @returns {Item[]} */
  items() {
    const sum = caption(say("ta-gou-ta-doi.table.count", { total: this.total }), this.ring, 0.28);
    return [...this.#beingDealt(), ...this.#turned(), sum, ...this.#count()];
  }

  /** @returns {Item[]} The stacks that stand until the count is over. */
  #beingDealt() {
    const dealt = Math.ceil((PIECES - this.view.stock_size) / 2);
    return Array.from({ length: dealt - 1 }, (_, place) => ({
      key: `dealt:${place}`,
      box: around(stackPoint(this.ring, place + 1), scaled(DISC, this.ring.width)),
      art: () => discBack(2),
      until: this.countedAt + place * STACK_MS,
      layer: 1,
    }));
  }

  /** @returns {Item[]} */
  #turned() {
    const { centre, radius } = this.ring;
    const size = { width: 0.74 * radius, height: 0.42 * radius };
    const [boxes] = line(around({ ...centre, y: centre.y - 0.08 * radius }, size), DISC, [2]);
    return this.pieces.map((name, place) => ({
      key: `turned:${place}`,
      box: boxes[place],
      art: () => disc(name),
      label: discName(name),
      from: stackPoint(this.ring, 0),
      delay: 120 * place,
      layer: 2,
    }));
  }

  /** @returns {Item[]} A number before each seat in turn. The last one stays. */
  #count() {
    const { centre, radius } = this.ring;
    const width = Math.max(0.24 * radius, 20);
    return Array.from({ length: this.total }, (_, beat) => {
      const { side } = this.places[(this.turner + beat + 1) % this.places.length];
      const isLast = beat === this.total - 1;
      const delay = TURNED_MS + beat * this.beat;
      return {
        key: `count:${beat}`,
        box: around(towards(centre, 0.6 * radius, BEARINGS[side]), { width, height: width }),
        art: () => html("p", { class: "counter", "aria-hidden": "true" }, String(beat + 1)),
        marks: { last: isLast },
        entrance: "pop",
        delay,
        until: isLast ? undefined : delay + 1.6 * this.beat,
        layer: 3,
      };
    });
  }
}
