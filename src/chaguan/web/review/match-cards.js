// The cards in the list of past matches: one for a table at which this browser sat, one for a file.

import { hidePastMatch } from "../storage.js";
import { playerNames, sayOtherPlayers } from "../ui/player-names.js";
import { joinWithDots, say } from "../words.js";
import { updateFile } from "./files.js";
import { scoreFor, scoreline } from "./format.js";

/** @import { Seat } from "../storage.js" */
/** @import { Listed } from "./files.js" */
/**
 * @typedef {object} Card
 * @property {string} id
 * @property {number} opened
 * @property {string} title
 * @property {string[]} lines
 * @property {boolean} canBeSaved
 * @property {Seat["room"]} [room]
 * @property {(isStruckOff: boolean) => void | Promise<void>} strikeOff
 */

/** @param {Seat} seat @returns {Card} */
export function cardOfSeat(seat) {
  const { id, game, opened, retried, lastSeen, room } = seat;
  const standing = lastSeen && [
    say(`${game}.rules.${lastSeen.options.rules}`),
    say("past.played", { count: lastSeen.match.past_scores.length }),
    ...outcome(seat),
  ];
  const retry = retried !== undefined && say("past.retried");
  const lines = [
    joinWithDots(standing ?? []),
    joinWithDots([retry, room?.name, sayOtherPlayers(seat)]),
  ];
  return {
    id,
    opened,
    title: say(`${game}.name`),
    lines: lines.filter(Boolean),
    canBeSaved: true,
    room,
    strikeOff: (isStruckOff) => hidePastMatch(id, isStruckOff),
  };
}

/** @param {Listed} file @returns {Card} */
export function cardOfFile({ id, name, opened, summary }) {
  const lines = [say("past.from-file", { name })];
  if (summary) {
    const { game, options, players, deals } = summary;
    const seated = players.map((player) => ({ ...player, free: false }));
    const names = playerNames({ seat: null, players: seated }).join(say("list-separator"));
    const rules = say(`${game}.rules.${options.rules}`);
    lines.unshift(joinWithDots([rules, say("past.played", { count: deals }), names]));
  }
  return {
    id,
    opened,
    title: summary ? say(`${summary.game}.name`) : say("past.record"),
    lines,
    canBeSaved: false,
    strikeOff: (isStruckOff) => updateFile(id, { isStruckOff }),
  };
}

/**
 * Say how the seat did, in what decides the match: games, tokens or payments.
 * @param {Seat} seat
 */
function outcome({ seat, lastSeen, otherToken }) {
  if (typeof seat !== "number" || !lastSeen) return [];
  const { past_scores, wins, unit, winners, is_over } = lastSeen.match;
  const gains = wins.map((_, each) => past_scores.reduce((sum, scores) => sum + scores[each], 0));
  // Only the totals have a head start. A seat that an earlier release stored has no totals.
  const race = { wins, tokens: lastSeen.totals ?? gains }[unit];
  // Both players are here, and the card names them in this order.
  if (otherToken) return [scoreline(race ?? gains, 0)];
  const hasWon = is_over && winners.length === 1 && winners[0] === seat;
  return [hasWon && say("past.won"), race ? scoreline(race, seat) : scoreFor(gains, seat)];
}
