// A tournament's names and figures, as every one of its pages writes them.

import { nameElement } from "../ui/player-names.js";
import { formatNumber, hasWords, language, say } from "../words.js";

/** @import { Place, Tournament } from "./types.js" */

const MOST_PLACES_NAMED = 3;
const { compare } = new Intl.Collator(language, { numeric: true });
const TWO_PLACES = new Intl.NumberFormat(language, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});
const SIGNED = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});
const SHARE = new Intl.NumberFormat(language, { style: "percent" });

/** @param {Tournament} tournament */
export function titleOf({ title }) {
  return title || say("tournament.name");
}

/** @param {Tournament} tournament @param {number} round */
export function roundOf({ rounds }, round) {
  return say("tournament.round-of", { round, rounds: rounds.length });
}

/** @param {Place[]} places The first few are named, and the rest counted. */
export function placesInWords(places) {
  const named = places.slice(0, MOST_PLACES_NAMED).map((place) => say("tournament.place", place));
  const count = places.length - named.length;
  return count > 0 ? [...named, say("tournament.projector.more-tables", { count })] : named;
}

/** @param {Tournament} tournament */
export function standingsTitle({ is_over }) {
  return say(is_over ? "tournament.final" : "tournament.standings");
}

/**
 * A wind or a colour, in a game that has them.
 * @param {Tournament} tournament @param {number} seat
 */
export function seatName({ game }, seat) {
  const key = [`${game}.wind.${seat}`, `${game}.seat.${seat}`].find(hasWords);
  return key ? say(key) : String(seat + 1);
}

/** @param {Tournament} tournament @param {number} player */
export function nameOf({ names }, player) {
  const name = names[player];
  const alike = names.filter((other) => other[0] === name[0]);
  return nameElement(name, alike);
}

/** @param {Tournament} tournament @param {number[]} [players] Everybody, if none are given. */
export function byName({ names }, players = [...names.keys()]) {
  return [...players].sort((one, other) => compare(names[one], names[other]));
}

/** @param {number} count */
export function oneTo(count) {
  return Array.from({ length: count }, (_, place) => place + 1);
}

/** @param {import("./types.js").Row} row @returns {string[]} Points, score and wins. */
export function merits({ rank, points, score, firsts }) {
  if (rank === null) return ["", "", ""];
  return [TWO_PLACES.format(points), SIGNED.format(score).replace("-", "−"), SHARE.format(firsts)];
}

/** @param {number} points At one table. */
export function tablePoints(points) {
  return formatNumber(points).replace(/^0\.5|\.5/, "½");
}
