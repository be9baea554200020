// Words for seasons and leagues, and the numbers in their tables.

import { language, say, sayDay, sayGameAndRules } from "../words.js";

/** @import { Season } from "../room/types.js" */
/** @import { League } from "./types.js" */

const POINTS = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });
const AVERAGE = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
});

/** @param {number} points */
export function formatPoints(points) {
  return POINTS.format(points).replace("-", "−");
}

/** @param {number} average */
export function formatAverage(average) {
  return AVERAGE.format(average).replace("-", "−");
}

/** @param {Pick<Season, "name" | "number">} season */
export function seasonName({ name, number }) {
  return name || say("season.numbered", { number });
}

/** @param {Season} season */
export function sayDates({ started_at, ended_at }) {
  const from = sayDay(1000 * started_at);
  if (ended_at === null) return say("season.since", { from });
  return say("season.from-to", { from, to: sayDay(1000 * ended_at) });
}

/** @param {{game: string, rules: string}} played */
export function sayPlayed({ game, rules }) {
  return sayGameAndRules({ game, options: { rules } });
}

/** @param {number} count */
export function sayMatches(count) {
  return say("season.match-count", { count });
}

/** Name the figure that a league ranks by. @param {League} league */
export function leagueName({ by, best }) {
  return say(`season.by.${by}`, { count: best });
}
