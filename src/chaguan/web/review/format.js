// Formats a review's figures and findings.

import { formatSigned, say } from "../words.js";

/** @import { DealReview } from "./reviews.js" */
/** @import { Note } from "./types.js" */

/** @param {Note} note */
export function lossOf({ loss, decimals }) {
  return loss.toFixed(decimals);
}

/** Return whether scores sum to zero. Tokens that nobody pays do not. @param {number[]} scores */
export function arePayments(scores) {
  return scores.reduce((sum, score) => sum + score, 0) === 0;
}

/** Write a score like 0–2, the seat's first. @param {number[]} figures @param {number} seat */
export function scoreline(figures, seat) {
  return [figures[seat], ...figures.filter((_, other) => other !== seat)].join("–");
}

/** Write the seat's gain, or both sides' scores. @param {number[]} scores @param {number} seat */
export function scoreFor(scores, seat) {
  return arePayments(scores) ? formatSigned(scores[seat]) : scoreline(scores, seat);
}

/** Say how far a review has come, or what it found. @param {DealReview} review */
export function findings({ progress: { total, notes }, failure, isRefused, isDone, mistakes }) {
  if (failure) return say(isRefused ? "review.not-judged" : "review.stopped");
  if (total === 0) return say("review.no-decisions");
  if (isDone && mistakes.length === 0) return say("review.no-mistakes");
  if (isDone) return say("review.mistakes", { count: mistakes.length });
  if (notes.length === 0) return say("review.getting-ready");
  return say("review.progress", { done: notes.length, total });
}

/** @param {DealReview} review @returns {string | undefined} */
export function briefFindings({ isDone, mistakes }) {
  if (!isDone) return undefined;
  if (mistakes.length === 0) return say("review.brief.none");
  return say("review.brief.mistakes", { count: mistakes.length, loss: lossOf(mistakes[0]) });
}
