// The arithmetic of the season's chart: its axis, and whose lines it draws.

const ROUND_STEPS = [1, 2, 5, 10];
const MOST_GAPS = 5;

/** More lines than this cannot be told apart on a phone. */
export const MOST_LINES = 6;
const LEADERS_IN_A_CROWD = 3;

/**
 * Return round whole numbers for an axis, rising, that take in 0 and both ends.
 * @param {number} low @param {number} high
 */
export function axisTicks(low, high) {
  const [bottom, top] = [Math.min(low, 0), Math.max(high, low < 0 ? 0 : 1)];
  const least = Math.max((top - bottom) / MOST_GAPS, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * (ROUND_STEPS.find((each) => each * power >= least) ?? 1);
  const first = Math.floor(bottom / step);
  const length = Math.ceil(top / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/**
 * Choose whose lines to draw: everybody's at a family's table, and in a crowd the leaders' and
 * those that are wanted. They come in the order of their numbers, so that each keeps its colour.
 * @param {number[]} ranked Everybody, the best first. @param {(number | undefined)[]} wanted
 */
export function chooseLines(ranked, wanted) {
  const isCrowd = ranked.length > MOST_LINES;
  const chosen = ranked.filter(
    (member, place) => !isCrowd || place < LEADERS_IN_A_CROWD || wanted.includes(member),
  );
  return chosen.sort((one, other) => one - other);
}
