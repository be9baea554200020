// What a tap does to the turn being made, and the buttons that end or undo it.

import { say } from "../shell/words.js";
import { afterSteps, BAR, OFF, waysFrom, written } from "./moves.js";

/** @import { Button } from "../shell/types.js" */
/** @import { Stage, Step } from "./moves.js" */
/** @import { Scene } from "./table.js" */

/**
 * The turn as it stands on the screen.
 * @typedef {object} Progress
 * @property {Step[][]} moves
 * @property {number | undefined} held
 * @property {Stage | undefined} stage
 * @property {Map<number, Step[]>} ways
 * @property {number[][]} horses
 */

/** @param {Scene} scene @returns {Progress} */
export function progressOf({ view, prompt, choice, near }) {
  const moves = choice?.moves ?? [];
  const steps = moves.flat();
  /** @type {Stage[]} */
  const stages = prompt?.stages ?? [];
  const stage = stages.at(steps.at(-1)?.stage ?? 0);
  // A hit horse has to enter first, so it is in hand already.
  const mustEnter = stage?.steps.some((step) => step.start === BAR);
  const held = mustEnter ? BAR : choice?.held;
  const ways = stage && held !== undefined ? waysFrom(stages, stage, held) : new Map();
  return { moves, held, stage, ways, horses: afterSteps(view.horses, near, steps) };
}

/** @param {Scene} scene @param {Progress} progress @param {number} place @param {boolean} playable */
export function tap(
  { choose, askWhy, near },
  { moves, held, stage, ways, horses },
  place,
  playable,
) {
  const way = ways.get(place);
  /** @param {number} start @param {number} end */
  const askAbout = (start, end) => askWhy(written([...moves.flat(), { start, end }]));
  if (way) choose({ moves: [...moves, way] });
  else if (place === held) choose({ moves });
  else if (playable) choose({ moves, held: place });
  else if (held !== undefined && (place === OFF || !horses[near][place])) askAbout(held, place);
  else if (place !== OFF && horses[near][place]) askAbout(place, place - (stage?.dice[0] ?? 1));
}

/** @param {Scene} scene @param {Progress} progress @returns {{hint?: string, buttons?: Button[]}} */
export function choices({ view, choose, act }, { moves, held, stage }) {
  if (!stage) {
    const blocked = view.seat !== null && view.turn === view.seat;
    return blocked ? { hint: say("shuanglu.table.blocked") } : {};
  }
  const { action } = stage;
  let step = held === undefined ? "choose" : "where";
  if (held === BAR) step = "enter";
  if (action) step = "confirm";
  return {
    hint: say(`shuanglu.table.${step}`),
    buttons: [
      {
        text: say("shuanglu.table.undo"),
        disabled: moves.length === 0,
        onTap: () => choose({ moves: moves.slice(0, -1) }),
      },
      {
        text: say("shuanglu.table.done"),
        kind: "primary",
        disabled: !action,
        onTap: () => action && act(action),
      },
    ],
  };
}
