// What a score sheet takes from a hand that wins.

import { say } from "../../../../web/words.js";
import { asQuestion } from "./hand.js";

/** @import { Reply, Verdict } from "./answer.js" */
/** @import { Counted } from "./hand.js" */

/** @typedef {{faan: number, byFlowers: boolean, liability: boolean, counted: Counted}} Result */

/** @param {Reply} reply @param {Verdict} verdict Its result, a win. @returns {Result} */
export function resultOf({ hand, text }, verdict) {
  const counted = {
    ...asQuestion(hand).ways,
    tiles: text,
    words: patternsInWords(verdict.patterns),
  };
  return {
    faan: verdict.faan ?? 0,
    byFlowers: verdict.by_flowers,
    liability: verdict.liability,
    counted,
  };
}

/** @param {Verdict["patterns"]} patterns For the sheet's line. */
export function patternsInWords(patterns) {
  const named = patterns.map(({ name, faan }) => `${say(`mahjong.pattern.${name}`)} ${faan}`);
  return named.join(say("list-separator"));
}
