// What is always in sight: the totals, who deals, the winds, and what is left to play.

import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { formatNumber, joinWithDots, say } from "../words.js";
import { bySeat } from "./figures.js";
import { dealName, roleOf, roundAndStreak } from "./wording.js";

/** @import { Sheet } from "./types.js" */

/** @type {Record<string, string>} */
const WINDS = { E: "東", S: "南", W: "西", N: "北" };
/** A total with more signs than this needs smaller type. */
const SIGNS_THAT_FIT = 5;

/** @param {Sheet} sheet */
export function scoreboard(sheet) {
  const isLong = sheet.totals.some((total) => formatNumber(total).length > SIGNS_THAT_FIT);
  const plates = sheet.players.map((_, seat) => plate(sheet, seat));
  return [
    html("p", { class: "standing" }, standing(sheet)),
    html("ul", { class: `totals ${bySeat(sheet.players)} ${isLong ? "long" : ""}` }, ...plates),
  ];
}

/** @param {Sheet} sheet */
function standing(sheet) {
  const { is_finished, is_over, left, unit } = sheet;
  if (is_finished) return say("sheet-page.finished");
  const table = roundAndStreak(sheet, sheet.conditions);
  if (is_over) return joinWithDots([say("sheet-page.played-out"), ...table]);
  const toPlay = say(left ? `match.${unit}-left` : "sheet-page.playing-on", { count: left });
  return joinWithDots([dealName(sheet, sheet.deal), ...table, toPlay]);
}

/** @param {Sheet} sheet @param {number} seat */
function plate({ game, players, totals, wins, unit, conditions, is_finished }, seat) {
  const role = !is_finished && roleOf(conditions, seat);
  const wind = !is_finished && conditions.seat_winds?.[seat];
  const windName = wind && say(`${game}.round-wind.${wind}`);
  const won = unit === "wins" && say("score.won", { count: wins[seat] });
  const sign = wind && html("span", { class: "wind", role: "img", "aria-label": windName });
  if (sign) sign.append(WINDS[wind]);
  // In Chinese, the wind's sign is its name.
  const caption = role || won || (wind && windName !== WINDS[wind] && windName);
  return html(
    "li",
    { class: role ? "deals" : undefined },
    nameElement(players[seat], players),
    html("strong", {}, formatNumber(totals[seat])),
    html("small", {}, sign, caption),
  );
}
