// Shuanglu's advice (a turn in words, on the horses that move, and as arrows on the board) and its
// help (how many throws can hit each lone horse).

import { around, middle } from "../../../web/drawing/geometry.js";
import { html, svg } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { BAR, OFF } from "./pieces.js";
import { inNotation } from "./turn.js";

/** @import { Prompt } from "../../../web/api/types.js" */
/** @import { Box, Point } from "../../../web/drawing/geometry.js" */
/** @import { Description, Item } from "../../../web/game-client/types.js" */
/** @import { Choice, ShuangluView, Step, TurnStage } from "./types.js" */

/** @type {Record<string, number>} */
const PLACES = { bar: BAR, hand: BAR, off: OFF };

const ODDS_SIZE = { width: 76, height: 34 };

/** Parse an action such as `bar/22 13/11*`. @param {string} action */
function parseSteps(action) {
  return [...action.matchAll(/(\w+)\/(\w+)(\*?)/g)].map(([, from, to, star]) => ({
    start: PLACES[from] ?? Number(from),
    end: PLACES[to] ?? Number(to),
    written: `${from}/${to}`,
    hits: Boolean(star),
  }));
}

/** @param {string} action @returns {Description} */
export function describe(action) {
  const steps = parseSteps(action);
  if (steps.length === 0) return { text: say("advice.shuanglu.pass"), pieces: [] };
  const distinct = [...new Set(steps.map(({ written }) => written))].map((step) => {
    const alike = steps.filter(({ written }) => written === step);
    const times = alike.length > 1 ? `${step}\u00a0×${alike.length}` : step;
    return { times, hits: alike.some(({ hits }) => hits) };
  });
  const inFull = distinct.map(({ times: step, hits }) =>
    say(hits ? "advice.shuanglu.hit" : "advice.shuanglu.step", { step }),
  );
  const short = say("advice.shuanglu.step", { step: distinct.map(({ times }) => times) });
  return { text: say("advice.shuanglu.move", { steps: inFull }), pieces: [], short };
}

/**
 * Return each step with the key of its horse, unless that came by an earlier step.
 * @param {string} action @param {ShuangluView} view
 */
function withHorses(action, view) {
  const seat = view.seat ?? view.turn ?? 0;
  const standing = [...view.horses[seat]];
  const arrived = standing.map(() => 0);
  return parseSteps(action).map((step) => {
    const goesOn = arrived[step.start] > 0;
    (goesOn ? arrived : standing)[step.start] -= 1;
    arrived[step.end] += 1;
    return {
      ...step,
      horse: goesOn ? null : `horse:${seat}:${step.start}:${standing[step.start]}`,
    };
  });
}

/** Return the horses and their targets. @param {string} action @param {ShuangluView} view */
export function keysOf(action, view) {
  const keys = withHorses(action, view).flatMap(({ horse, end }) => [horse ?? [], `point:${end}`]);
  return [...new Set(keys.flat())];
}

/**
 * @param {string} action @param {ShuangluView} view @param {Prompt} prompt
 * @returns {Choice | undefined}
 */
export function choiceFor(action, view, { stages = [] }) {
  const steps = parseSteps(action);
  // Two dice may fit one step, so each way is tried.
  /** @param {TurnStage} stage @param {Step[]} made @returns {Step[][]} */
  const waysOn = (stage, made) => {
    if (made.length === steps.length) return stage.action === action ? [made] : [];
    const { start, end } = steps[made.length];
    return stage.steps
      .filter((step) => step.start === start && step.end === end)
      .flatMap((step) => waysOn(stages[step.stage], [...made, step]));
  };
  const [way] = view.layout.from_hand || !stages[0] ? [] : waysOn(stages[0], []);
  return way && { moves: way.map((step) => [step]) };
}

/**
 * Draw an arrow for each step.
 * @param {string} action @param {ShuangluView} view @param {Item[]} items @returns {Item[]}
 */
export function trace(action, view, items) {
  const boxes = new Map(items.map(({ key, box }) => [key, box]));
  const board = boxes.get("board");
  if (!board) return [];
  /** @param {number} place */
  const landing = (place) => {
    const box = boxes.get(`point:${place}`) ?? board;
    return place === OFF || place === BAR ? middle(box) : clearSpot(box, board);
  };
  const weight = Math.max(3, Math.min(board.width, board.height) / 100);
  const arrows = withHorses(action, view).map(({ start, end, horse }) => {
    const standing = horse && boxes.get(horse);
    return arrow(standing ? middle(standing) : landing(start), landing(end), board, weight);
  });
  const d = arrows.join(" ");
  const { x, y, width, height } = board;
  const art = () =>
    svg(
      "svg",
      { class: "trace", viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": "true" },
      svg("path", { class: "edge", d, "stroke-width": 1.9 * weight }),
      svg("path", { d, "stroke-width": weight }),
    );
  return [{ key: "trace", box: board, look: d, art, layer: 8 }];
}

/** Find a spot clear of horses. @param {Box} road @param {Box} board @returns {Point} */
function clearSpot(road, board) {
  const [{ x, y }, centre] = [middle(road), middle(board)];
  if (road.width > road.height) return { x: x + 0.3 * road.width * Math.sign(centre.x - x), y };
  return { x, y: y + 0.3 * road.height * Math.sign(centre.y - y) };
}

/**
 * Return an arrow's path. It bows inwards, so that two along one row are told apart.
 * @param {Point} from @param {Point} to @param {Box} board @param {number} weight
 */
function arrow(from, to, board, weight) {
  const centre = middle(board);
  const [across, down] = [to.x - from.x, to.y - from.y];
  const side = Math.sign((centre.x - from.x) * down - (centre.y - from.y) * across) || 1;
  const bend = {
    x: from.x + across / 2 + 0.18 * side * down,
    y: from.y + down / 2 - 0.18 * side * across,
  };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const [left, right] = [heading - 0.5, heading + 0.5].map(
    (angle) => `${to.x - 3.5 * weight * Math.cos(angle)} ${to.y - 3.5 * weight * Math.sin(angle)}`,
  );
  const tip = `${to.x} ${to.y}`;
  return `M${from.x} ${from.y} Q${bend.x} ${bend.y} ${tip} M${left} L${tip} L${right}`;
}

/** @param {Choice | undefined} choice */
export function partialTurn(choice) {
  return inNotation(choice?.moves.flat() ?? []);
}

/**
 * @param {{shots?: {throws: number, at: [number, number][]}}} counted
 * @param {Item[]} items @returns {Item[]}
 */
export function helpItems({ shots }, items) {
  if (!shots) return [];
  const { throws } = shots;
  return shots.at.flatMap(([point, count]) => {
    const road = items.find(({ key }) => key === `point:${point}`)?.box;
    if (!road) return [];
    const width = Math.min(ODDS_SIZE.width, road.width);
    const box = around(middle(road), { ...ODDS_SIZE, width });
    const figures = () => [html("b", {}, String(count)), html("small", {}, `/${throws}`)];
    const art = () => html("p", { class: "odds" }, html("span", {}, ...figures()));
    const label = say("helps.shots", { point, count, throws });
    return [{ key: `shots:${point}`, box, look: label, label, art, layer: 9 }];
  });
}
