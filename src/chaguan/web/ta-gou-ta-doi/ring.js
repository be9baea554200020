// The ring of stacks, the discard inside it, and the count that picks the starter.

import { around, Cloth, cell, line, middle, scaled } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { DISC, disc, discBack, discName, emptyPlace } from "./pieces.js";

/** @import { Side } from "../shell/boxes.js" */
/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Item, Point } from "../shell/types.js" */
/** @import { Scene, TaGouTaDoiView } from "./table.js" */

const STACKS = 16;
const MOST_DISCARDS = 22;
const BEAT_MS = 130;

/** @type {Record<Side, number>} Each side's direction from the middle, in turns. */
const BEARINGS = { right: 0, bottom: 0.25, left: 0.5, top: 0.75 };

/** @typedef {{centre: Point, radius: number, width: number}} Ring */

/**
 * @param {Scene} scene @param {Place[]} places @param {Box} box
 * @param {(seat: number) => Point} handOf
 * @returns {{items: Item[], source: Point}} `source` is where the newest piece came from.
 */
export function drawRing(scene, places, box, handOf) {
  const { view } = scene;
  const cloth = new Cloth(box);
  const isWide = box.width > 1.3 * box.height;
  const pile = isWide
    ? cloth.cut("right", Math.min(0.24 * box.width, 0.45 * box.height), 6)
    : cloth.cut("bottom", Math.min(0.19 * box.height, 0.2 * box.width), 6);
  const diameter = Math.min(cloth.rest.width, cloth.rest.height);
  const ring = { centre: middle(cloth.rest), radius: 0.405 * diameter, width: 0.152 * diameter };

  const counting = view.history.at(-1)?.code === "ta-gou-ta-doi.started";
  const inside = counting ? theCount(view, places, ring) : stockCount(view, ring);
  const items = [...stacks(scene, ring), ...inside, ...discards(scene, ring, pile, handOf)];
  const taken = view.history.at(-1)?.code === "ta-gou-ta-doi.took";
  const lastStack = Math.floor((2 * STACKS - 1 - view.stock_size) / 2);
  return { items, source: taken ? ring.centre : stackPoint(ring, lastStack) };
}

/** @param {Point} centre @param {number} distance @param {number} turns @returns {Point} */
function towards({ x, y }, distance, turns) {
  const angle = 2 * Math.PI * turns;
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

/** @param {Ring} ring @param {number} stack */
function stackPoint({ centre, radius }, stack) {
  return towards(centre, radius, 0.25 + stack / STACKS);
}

/**
 * A tap on the stock or the discard: the first chooses it, and the second confirms.
 * @param {Scene} scene @param {string} action @returns {Partial<Item>}
 */
function offering({ prompt, choice, choose, act, askWhy }, action) {
  const playable = Boolean(prompt?.actions.includes(action));
  const chosen = choice?.action === action;
  const onTap = () => {
    if (!playable) askWhy(action);
    else if (chosen) act(action);
    else choose({ action });
  };
  return { onTap, layer: 4, marks: { playable, chosen, lifted: chosen, inviting: playable } };
}

/** @param {Scene} scene @param {Ring} ring @returns {Item[]} */
function stacks(scene, ring) {
  const gone = 2 * STACKS - scene.view.stock_size;
  return Array.from({ length: STACKS }, (_, stack) => {
    const height = Math.min(Math.max(2 * stack + 2 - gone, 0), 2);
    const item = {
      key: `stack:${stack}`,
      box: around(stackPoint(ring, stack), scaled(DISC, ring.width)),
      look: String(height),
      art: () => (height ? discBack(height) : emptyPlace()),
    };
    if (stack !== Math.floor(gone / 2)) return item;
    const label = say("ta-gou-ta-doi.table.next-piece");
    return { ...item, ...offering(scene, "draw"), key: `next:${stack}`, label };
  });
}

/** @param {string} text @param {Ring} ring @param {number} drop In radii. @returns {Item} */
function caption(text, { centre, radius }, drop) {
  const box = around({ ...centre, y: centre.y + drop * radius }, { width: radius, height: 20 });
  return { key: "caption", box, look: text, art: () => html("p", { class: "caption" }, text) };
}

/** @param {TaGouTaDoiView} view @param {Ring} ring */
function stockCount(view, ring) {
  return [caption(say("ta-gou-ta-doi.table.left", { count: view.stock_size }), ring, 0.5)];
}

/**
 * The turned stack, and a numbered counter before each seat in turn, up to its total.
 * @param {TaGouTaDoiView} view @param {Place[]} places @param {Ring} ring @returns {Item[]}
 */
function theCount(view, places, ring) {
  const { seat: turner, pieces, total } = view.history[0].values;
  const spot = around(ring.centre, { width: 0.8 * ring.radius, height: 0.44 * ring.radius });
  const [boxes] = line(spot, DISC, [2]);
  /** @type {Item[]} */
  const turned = pieces.map((/** @type {string} */ name, /** @type {number} */ place) => ({
    key: `turned:${place}:${name}`,
    box: boxes[place],
    art: () => disc(name),
    label: discName(name),
    from: stackPoint(ring, 0),
  }));
  const counters = Array.from({ length: total }, (_, beat) => {
    const { side } = places[(turner + beat + 1) % places.length];
    const size = { width: 0.24 * ring.radius, height: 0.24 * ring.radius };
    const art = () => {
      const counter = html("p", { class: "counter" }, String(beat + 1));
      counter.style.animationDelay = `${beat * BEAT_MS}ms`;
      return counter;
    };
    const box = around(towards(ring.centre, 0.62 * ring.radius, BEARINGS[side]), size);
    const marks = { last: beat === total - 1 };
    return { key: `count:${view.match.deal}:${beat}`, box, art, marks };
  });
  const sum = say("ta-gou-ta-doi.table.count", { total });
  return [...turned, caption(sum, ring, 0.33), ...counters];
}

/**
 * @param {Scene} scene @param {Ring} ring @param {Box} pile
 * @param {(seat: number) => Point} handOf
 * @returns {Item[]}
 */
function discards(scene, ring, pile, handOf) {
  const { view } = scene;
  let size = scaled(DISC, ring.width);
  while (
    size.width > 8 &&
    Math.floor(pile.width / size.width) * Math.floor(pile.height / size.height) < MOST_DISCARDS
  ) {
    size = scaled(DISC, size.width - 0.5);
  }
  const discarder = view.history.findLast(({ code }) => code.endsWith("discarded"))?.values.seat;

  return view.discards.map((name, place) => {
    const item = { key: `dead:${place}:${name}`, art: () => disc(name), label: discName(name) };
    if (view.offered === null || place < view.discards.length - 1) {
      return { ...item, box: cell(pile, size, place), from: ring.centre };
    }
    return {
      ...item,
      ...offering(scene, "take"),
      key: `offered:${view.history.length}`,
      box: around(ring.centre, scaled(DISC, 1.4 * ring.width)),
      label: say("ta-gou-ta-doi.table.offered", { piece: name }),
      from: handOf(discarder),
    };
  });
}
