// A turn as the player puts it together, step by step, along the stages that came with the prompt:
// what a tap does to it, and the buttons that end or undo it.

import { say, sayEvent } from "../../../web/words.js";
import { BAR, facing, OFF, SIDES } from "./pieces.js";

/** @import { BarContent } from "../../../web/game-client/types.js" */
/** @import { Choice, Scene, Step, TurnStage } from "./types.js" */

/**
 * The turn as it stands on the screen.
 * @typedef {object} Progress
 * @property {Step[][]} moves
 * @property {number | undefined} held
 * @property {TurnStage | undefined} stage
 * @property {Map<number, Step[]>} ways
 * @property {number[][]} horses
 */

/**
 * Return where the horse on `start` can go, with the shortest way to each place. A place that two
 * ways reach with different results is left out: the player takes it step by step.
 * @param {TurnStage[]} stages @param {TurnStage} stage @param {number} start
 * @returns {Map<number, Step[]>}
 */
function waysFrom(stages, stage, start) {
  /** @type {Map<number, Step[]>} */
  const found = new Map();
  // Of two dice that both bear a horse off, the smaller is spent.
  const first = stage.steps.filter((step) => step.start === start);
  let ways = first.sort((one, other) => one.die - other.die).map((step) => [step]);
  while (ways.length) {
    for (const way of ways) {
      const { end, stage: reached } = lastOf(way);
      const differs = ways.some(
        (other) => lastOf(other).end === end && lastOf(other).stage !== reached,
      );
      if (!found.has(end) && (way.length === 1 || !differs)) found.set(end, way);
    }
    ways = ways.flatMap((way) => {
      const onward = stages[lastOf(way).stage].steps;
      return onward.filter((step) => step.start === lastOf(way).end).map((step) => [...way, step]);
    });
  }
  return found;
}

/** @param {Step[]} way */
function lastOf(way) {
  return way[way.length - 1];
}

/** @param {number[][]} horses @param {number} seat @param {Step[]} steps */
function afterSteps(horses, seat, steps) {
  const after = horses.map((side) => [...side]);
  for (const { start, end, hits } of steps) {
    after[seat][start] -= 1;
    after[seat][end] += 1;
    if (hits) {
      after[1 - seat][facing(end)] -= 1;
      after[1 - seat][BAR] += 1;
    }
  }
  return after;
}

/** @param {{start: number, end: number}[]} steps */
export function inNotation(steps) {
  /** @param {number} place */
  const name = (place) => (place === BAR ? "bar" : place <= OFF ? "off" : place);
  return steps.map(({ start, end }) => `${name(start)}/${name(end)}`).join(" ");
}

/** @param {Scene} scene @returns {Progress} */
export function progressOf({ view, prompt, choice, near }) {
  const moves = choice?.moves ?? [];
  const steps = moves.flat();
  /** @type {TurnStage[]} */
  const stages = view.layout.from_hand ? [] : (prompt?.stages ?? []);
  const stage = stages.at(steps.at(-1)?.stage ?? 0);
  // A hit horse has to enter first, so it is in hand already.
  const mustEnter = stage?.steps.some((step) => step.start === BAR);
  const held = mustEnter ? BAR : choice?.held;
  const ways = stage && held !== undefined ? waysFrom(stages, stage, held) : new Map();
  return { moves, held, stage, ways, horses: afterSteps(view.horses, near, steps) };
}

/**
 * Answer a tap on a place: pick a horse up, put it down, move it, or say why not.
 * @param {Scene} scene @param {Progress} progress @param {number} place @param {boolean} playable
 */
export function tap(scene, progress, place, playable) {
  const { moves, held, stage, ways, horses } = progress;
  if (scene.prompt && scene.view.layout.from_hand) {
    scene.explain(say("shuanglu.table.gestures-of-luck"));
    return;
  }
  const hasOwn = place !== OFF && horses[scene.near][place] > 0;
  if (ways.has(place) || (held !== undefined && !hasOwn)) moveTo(scene, progress, place);
  else if (place === held) scene.choose({ moves });
  else if (playable) scene.choose({ moves, held: place });
  else if (hasOwn) askAbout(scene, moves, place, place - (stage?.dice[0] ?? 1));
  else scene.explain(say("shuanglu.table.not-yours", { side: SIDES[scene.near] }));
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

/** @param {Choice | undefined} choice @returns {Choice | undefined} */
export function stepBack(choice) {
  return choice?.moves.length ? { moves: choice.moves.slice(0, -1) } : undefined;
}

/** @param {Scene} scene @param {Step[][]} moves @param {number} start @param {number} end */
function askAbout({ askWhy }, moves, start, end) {
  askWhy(inNotation([...moves.flat(), { start, end }]));
}

/** @param {Scene} scene @param {Progress} progress @returns {BarContent} */
export function barContent(scene, progress) {
  const { view, prompt, choose, act, askWhy, explain } = scene;
  const { moves, stage } = progress;
  if (prompt && view.layout.from_hand) {
    const [action] = prompt.actions;
    const onTap = () => act(action);
    const text = say("shuanglu.table.play-throw");
    return {
      instruction: say("shuanglu.table.luck"),
      buttons: [{ text, kind: "primary", action, onTap }],
    };
  }
  if (!stage) {
    const blocked = view.seat !== null && view.turn === view.seat;
    const areShut = view.layout.gate !== null && !view.gates_open;
    return blocked
      ? { instruction: say(`shuanglu.table.${areShut ? "blocked-by-gates" : "blocked"}`) }
      : {};
  }
  const { action, warning } = stage;
  return {
    instruction: warning ? sayEvent(warning, []) : instruction(scene, progress),
    warns: Boolean(warning),
    buttons: [
      {
        text: say("shuanglu.table.undo"),
        kind: warning && "primary",
        dimmed: moves.length === 0,
        onTap: () =>
          moves.length ? choose(stepBack(scene.choice)) : explain(say("shuanglu.table.no-step")),
      },
      {
        text: say(warning ? "shuanglu.table.done-anyway" : "shuanglu.table.done"),
        kind: warning ? undefined : "primary",
        action: action ?? undefined,
        dimmed: !action,
        onTap: () => (action ? act(action) : askWhy(inNotation(moves.flat()) || "pass")),
      },
    ],
  };
}

/** @param {Scene} scene @param {Progress} progress */
function instruction({ view }, { held, stage, ways }) {
  if (stage?.makes) return say("shuanglu.table.makes", { kind: view.layout.pattern });
  if (stage?.action) return say("shuanglu.table.confirm");
  if (held === BAR) return say("shuanglu.table.enter");
  if (ways.has(OFF)) return say("shuanglu.table.bear-off");
  if (held !== undefined) return say("shuanglu.table.where");
  if (view.layout.gate === null) return say("shuanglu.table.choose");
  return say(view.gates_open ? "shuanglu.table.gates-open" : "shuanglu.table.gates-shut");
}
