// A review's figures and findings, in words.

import { formatSigned, say } from "../words.js";

/** @import { Review } from "./review.js" */
/** @import { Note } from "./types.js" */

/** @param {number} value @param {number} decimals */
export function withSign(value, decimals) {
  return formatSigned(Number(value.toFixed(decimals)));
}

/** @param {Note} note */
export function lossOf({ loss, decimals }) {
  return loss.toFixed(decimals);
}

/** @param {number[]} scores Payments sum to zero. Shuanglu's tokens are paid by nobody. */
export function arePayments(scores) {
  return scores.reduce((sum, score) => sum + score, 0) === 0;
}

/** @param {number[]} figures @param {number} seat Its own comes first, as in 0–2. */
export function scoreline(figures, seat) {
  return [figures[seat], ...figures.filter((_, other) => other !== seat)].join("–");
}

/** @param {number[]} scores @param {number} seat A gain or a loss, or else both sides' scores. */
export function scoreFor(scores, seat) {
  return arePayments(scores) ? formatSigned(scores[seat]) : scoreline(scores, seat);
}

/** @param {Review} review How far it is, or what it found. */
export function findings({ progress: { total, notes }, failure, isRefused, isDone, mistakes }) {
  if (failure) return say(isRefused ? "review.not-judged" : "review.stopped");
  if (total === 0) return say("review.no-decisions");
  if (isDone && mistakes.length === 0) return say("review.no-mistakes");
  if (isDone) return say("review.mistakes", { count: mistakes.length });
  if (notes.length === 0) return say("review.getting-ready");
  return say("review.progress", { done: notes.length, total });
}

/** @param {Review} review @returns {string | undefined} For the list of deals, once it is judged. */
export function briefFindings({ isDone, mistakes }) {
  if (!isDone) return undefined;
  if (mistakes.length === 0) return say("review.brief.none");
  return say("review.brief.mistakes", { count: mistakes.length, loss: lossOf(mistakes[0]) });
}
