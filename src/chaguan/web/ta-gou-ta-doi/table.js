// The Ta Gou Ta Doi table: the hands, and what the player can do.

import { clamp, line, middle } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { group } from "../shell/help.js";
import { alongStrip, drawnLast, handKeys, seating } from "../shell/seating.js";
import { say } from "../shell/words.js";
import { DISC, disc, discBack, discName, namedDisc } from "./pieces.js";
import { drawRing } from "./ring.js";

/** @import { Side } from "../shell/boxes.js" */
/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Button, Frame, Item, Point, View } from "../shell/types.js" */

/**
 * @typedef {object} TaGouTaDoiFields
 * @property {string[]} hand
 * @property {string | null} drawn
 * @property {number[]} hand_sizes
 * @property {string[][] | null} open_hands
 * @property {string[]} discards
 * @property {string | null} offered
 * @property {number} stock_size
 * @property {string[][]} winning_sets
 */
/** @typedef {View & TaGouTaDoiFields} TaGouTaDoiView */
/** @typedef {{action: string, key?: string, piece?: string}} Choice */
/** @typedef {import("../shell/types.js").Scene<TaGouTaDoiView, Choice>} Scene */

/** @type {Record<number, Side[]>} Play runs clockwise. */
const SIDES = {
  2: ["bottom", "top"],
  3: ["bottom", "left", "right"],
  4: ["bottom", "left", "top", "right"],
};

/** @type {Record<string, [string, string][]>} */
const EXAMPLES = {
  easy: [
    ["r3 b3", "doi"],
    ["r1 b8", "gou"],
    ["b4 r5", "gou"],
  ],
  hard: [
    ["r3 r3", "alike"],
    ["b8 b8", "alike"],
    ["r2 b2", "generals"],
  ],
};

/** @param {Scene} scene @returns {Frame} */
export function draw(scene) {
  const { view, size, near } = scene;
  const { places, hand, centre } = seating(size, {
    near,
    sides: SIDES[view.hand_sizes.length],
    handHeight: Math.min(size.width / 6, size.height * 0.16),
    stripDepth: clamp(Math.min(size.width, size.height) * 0.08, 24, 60),
    ownStrip: view.seat === null,
  });
  /** @param {number} seat */
  const handOf = (seat) => middle(seat === near ? hand : places[seat].strip);
  const { items, source } = drawRing(scene, places, centre, handOf);
  places.forEach((place, seat) => {
    items.push(scene.plate(seat, place.plate));
    if (seat !== view.seat) items.push(...otherHand(view, seat, place, source));
  });
  return { items: [...items, ...ownHand(scene, hand, source)], ...choices(scene) };
}

/**
 * @param {TaGouTaDoiView} view @param {number} seat @param {Place} place @param {Point} source
 * @returns {Item[]}
 */
function otherHand(view, seat, place, source) {
  // Discs stay upright, so a line of them down the side needs their height, not their width.
  const shape = { width: DISC.height, height: DISC.height };
  const [boxes] = alongStrip(place, shape, [view.hand_sizes[seat]], 6);
  return boxes.map((box, index) => {
    const name = view.open_hands?.[seat][index];
    const art = () => (name ? disc(name) : discBack());
    const label = name && discName(name);
    return { key: `held:${seat}:${index}`, box, look: name, art, label, from: source };
  });
}

/** @param {Scene} scene @param {Box} box @param {Point} source @returns {Item[]} */
function ownHand(scene, box, source) {
  const { view, prompt, choice } = scene;
  const pieces = drawnLast(view.hand, view.drawn);
  // Only the Discard button gives up a win.
  const mayWin = prompt?.actions.includes("win");
  const apart = view.drawn === null ? 0 : 1;
  const boxes = line(box, DISC, [pieces.length - apart, apart], { room: 6.35 }).flat();

  return handKeys(pieces).map((key, place) => {
    const name = pieces[place];
    const action = `discard ${name}`;
    const playable = Boolean(prompt?.actions.includes(action));
    const chosen = choice?.key === key;
    const onTap = () => {
      if (!playable) scene.askWhy(action);
      else if (chosen && !mayWin) scene.act(action);
      else scene.choose({ action, key, piece: name });
    };
    const marks = { playable, chosen, lifted: chosen };
    const art = () => disc(name);
    return { key, box: boxes[place], art, label: discName(name), marks, from: source, onTap };
  });
}

/** @param {Scene} scene @returns {{hint?: string, buttons?: Button[]}} */
function choices({ view, prompt, choice, act, askWhy }) {
  /** @param {string} key */
  const word = (key) => say(`ta-gou-ta-doi.table.${key}`, choice);
  if (!prompt) return {};

  if (view.offered) {
    /** @param {string} action @param {Element} art @returns {Button} */
    const pick = (action, art) => ({
      text: word(action),
      pieces: [art],
      kind: choice?.action === action ? "primary" : undefined,
      onTap: () => act(action),
    });
    return {
      hint: word(choice ? `confirm-${choice.action}` : "pick"),
      buttons: [pick("take", disc(view.offered)), pick("draw", discBack())],
    };
  }

  const mayWin = prompt.actions.includes("win");
  /** @type {Button} */
  const win = mayWin
    ? { text: word("win"), kind: "primary", onTap: () => act("win") }
    : { text: say("page.why-no-win"), kind: "quiet", onTap: () => askWhy("win") };
  /** @type {Button} */
  const discard = {
    text: word("discard"),
    kind: mayWin ? undefined : "primary",
    pieces: choice?.piece ? [disc(choice.piece)] : undefined,
    disabled: !choice,
    onTap: () => choice && act(choice.action),
  };
  return {
    hint: word(mayWin ? "may-win" : choice ? "confirm" : "choose"),
    buttons: [win, discard],
  };
}

/** @param {TaGouTaDoiView} view @param {number} seat */
export function finalHand(view, seat) {
  const sets = seat === view.winner ? view.winning_sets : [view.open_hands?.[seat] ?? []];
  return sets.map((pieces) => group(pieces.map(namedDisc)));
}

/** @param {View} view */
export function helpPicture({ options }) {
  const sets = EXAMPLES[options.rules].map(([pieces, kind]) =>
    group(pieces.split(" ").map(namedDisc), say(`ta-gou-ta-doi.table.${kind}`)),
  );
  return html("div", { class: "groups" }, ...sets);
}
