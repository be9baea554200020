// How far this browser's reader has come with each game's lessons and puzzles.

import { loadSetting, saveSetting } from "../storage.js";

/** @typedef {{name: string, title: string, steps: number, further: boolean}} Listed */

/** @param {string} game @returns {Record<string, number>} By lesson, how many steps are done. */
function learnt(game) {
  return { ...loadSetting(`learnt.${game}`, {}) };
}

/** @param {string} game */
export function hasBegun(game) {
  return Object.keys(learnt(game)).length > 0;
}

/** @param {string} game @param {Pick<Listed, "name" | "steps">} lesson */
export function stepsDone(game, { name, steps }) {
  const done = learnt(game)[name];
  return Number.isInteger(done) && done > 0 ? Math.min(done, steps) : 0;
}

/** @param {string} game @param {Listed} lesson */
export function isDone(game, lesson) {
  return stepsDone(game, lesson) === lesson.steps;
}

/**
 * Store a lesson's progress. Repeating a lesson never lowers it.
 * @param {string} game @param {Listed} lesson @param {number} done
 */
export function recordSteps(game, lesson, done) {
  const furthest = Math.max(done, stepsDone(game, lesson));
  saveSetting(`learnt.${game}`, { ...learnt(game), [lesson.name]: furthest });
}

/** @param {string} game @returns {Set<string>} */
export function solvedPuzzles(game) {
  /** @type {string[]} */
  const stored = loadSetting(`solved.${game}`, []);
  return new Set(Array.isArray(stored) ? stored : []);
}

/** @param {string} game @param {string} id */
export function recordSolved(game, id) {
  saveSetting(`solved.${game}`, [...solvedPuzzles(game).add(id)]);
}
