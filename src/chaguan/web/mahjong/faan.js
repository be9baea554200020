// What the table says of faan: a win's patterns, and a hand that is complete but may not win.

import { html } from "../shell/dom.js";
import { say, sayEvent } from "../shell/words.js";

/** @import { MahjongView } from "./table.js" */

/** @param {MahjongView} view Each pattern of the winning hand, with its faan. */
export function winDetails({ win, options }) {
  if (!win || win.faan === null) return undefined;
  /** @param {string} words @param {number} faan */
  const chip = (words, faan, isSum = false) =>
    html(
      "li",
      { class: isSum && "sum" },
      html("span", {}, words),
      html("strong", {}, say("mahjong.faan", { faan })),
    );
  return html(
    "ul",
    { class: "patterns" },
    ...win.patterns.map(({ name, faan }) => chip(say(`mahjong.pattern.${name}`), faan)),
    chip(say("mahjong.table.total"), win.faan, true),
    win.faan > options.limit && chip(say("mahjong.table.limit"), options.limit, true),
  );
}

/**
 * Why this seat could not win with a complete hand. A discard passes in a moment, so this is
 * kept until the seat's own next move.
 * @param {MahjongView} view
 */
export function barredWin({ history, seat, is_over, win_in_sight, turn, offered }) {
  const latest = history.findLast(
    ({ code, values }) => values.seat === seat && /^mahjong\.(barred|discarded|claimed)/.test(code),
  );
  const why = latest?.code.split("mahjong.barred.")[1];
  if (!latest || !why || is_over) return undefined;
  if (win_in_sight) return say(`mahjong.table.${why}`, latest.values);
  if (turn !== seat || offered) return sayEvent(latest, []);
  return why === "too-small" ? say("mahjong.table.was-too-small", latest.values) : undefined;
}
