// Formats a tournament's names and figures, in the same way for all its views.

import { sayStake } from "../ui/amounts.js";
import { nameElement } from "../ui/player-names.js";
import {
  compareNames,
  formatNumber,
  hasWords,
  joinWithDots,
  language,
  say,
  sayGameAndRules,
} from "../words.js";

/** @import { Place, Tournament } from "./types.js" */

const MAX_PLACES_NAMED = 3;
const TWO_DECIMALS = new Intl.NumberFormat(language, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});
const SIGNED = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});
const PERCENT = new Intl.NumberFormat(language, { style: "percent" });

/** @param {Tournament} tournament */
export function titleOf({ title }) {
  return title || say("tournament.name");
}

/** Say the game, its rules and any stake. @param {Tournament} tournament */
export function sayTerms(tournament) {
  return joinWithDots([sayGameAndRules(tournament), sayStake(tournament)]);
}

/** @param {Tournament} tournament @param {number} round */
export function roundOf({ rounds }, round) {
  return say("tournament.round-of", { round, rounds: rounds.length });
}

/** Name the first few tables, and count the rest. @param {Place[]} places */
export function placesInWords(places) {
  const named = places.slice(0, MAX_PLACES_NAMED).map((place) => say("tournament.place", place));
  const count = places.length - named.length;
  return count > 0 ? [...named, say("tournament.projector.more-tables", { count })] : named;
}

/** @param {Tournament} tournament */
export function standingsTitle({ is_over }) {
  return say(is_over ? "tournament.final" : "tournament.standings");
}

/**
 * Return a seat's name in the game, or its number.
 * @param {Tournament} tournament @param {number} seat
 */
export function seatName({ game }, seat) {
  const key = [`${game}.wind.${seat}`, `${game}.seat.${seat}`].find(hasWords);
  return key ? say(key) : String(seat + 1);
}

/** Draw a player's name. @param {Tournament} tournament @param {number} player */
export function nameOf({ names }, player) {
  const name = names[player];
  const alike = names.filter((other) => other[0] === name[0]);
  return nameElement(name, alike);
}

/** @param {Tournament} tournament @param {number[]} [players] */
export function byName({ names }, players = [...names.keys()]) {
  return [...players].sort((one, other) => compareNames(names[one], names[other]));
}

/** @param {number} count */
export function oneTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** @param {import("./types.js").Row} row @returns {string[]} */
export function rowFigures({ rank, points, score, firsts }) {
  if (rank === null) return ["", "", ""];
  return [
    TWO_DECIMALS.format(points),
    SIGNED.format(score).replace("-", "−"),
    PERCENT.format(firsts),
  ];
}

/** Format the points won at one table, as in "2½". @param {number} points */
export function tablePoints(points) {
  return formatNumber(points).replace(/^0\.5|\.5/, "½");
}
