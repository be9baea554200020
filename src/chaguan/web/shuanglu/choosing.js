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
export function tap(scene, progress, place, playable) {
  const { moves, held, stage, ways, horses } = progress;
  const hasOwn = place !== OFF && horses[scene.near][place] > 0;
  if (ways.has(place) || (held !== undefined && !hasOwn)) moveTo(scene, progress, place);
  else if (place === held) scene.choose({ moves });
  else if (playable) scene.choose({ moves, held: place });
  else if (hasOwn) askAbout(scene, moves, place, place - (stage?.dice[0] ?? 1));
}

/**
 * Move the horse in hand, or learn why it cannot go there.
 * @param {Scene} scene @param {Progress} progress @param {number} place
 */
export function moveTo(scene, { moves, held, ways }, place) {
  const way = ways.get(place);
  if (way) scene.choose({ moves: [...moves, way] });
  else if (held !== undefined) askAbout(scene, moves, held, place);
}

/** @param {Scene} scene @param {Step[][]} moves @param {number} start @param {number} end */
function askAbout({ askWhy }, moves, start, end) {
  askWhy(written([...moves.flat(), { start, end }]));
}

/** @param {Scene} scene @param {Progress} progress @returns {{hint?: string, buttons?: Button[]}} */
export function choices({ view, choose, act }, { moves, held, stage, ways }) {
  if (!stage) {
    const blocked = view.seat !== null && view.turn === view.seat;
    return blocked ? { hint: say("shuanglu.table.blocked") } : {};
  }
  const { action } = stage;
  let step = held === undefined ? "choose" : "where";
  if (ways.has(OFF)) step = "bear-off";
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
