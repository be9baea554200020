// Mahjong's helps: the tiles still unseen, and the hand's waits.

import { html } from "../shell/dom.js";
import { tally } from "../shell/helps.js";
import { say } from "../shell/words.js";
import { tile } from "./pieces.js";

/** @import { GameHelps } from "../shell/types.js" */

/** @typedef {{tile: string, unseen: number, wins: "either" | "drawn" | "neither"}} Wait */
/** @typedef {{now: Wait[], after: Record<string, Wait[]>}} Waits */

/** @type {GameHelps["PANELS"]} */
export const PANELS = {
  waits: { shown: waitsToShow, art: waitsArt },
  unseen: { shown: (counts) => counts, art: unseenArt },
};

/** @param {Record<string, number>} counts */
function unseenArt(counts) {
  const tallies = Object.entries(counts).map(([name, count]) =>
    tally(tile(name), count, say("helps.unseen-tile", { tile: name, count })),
  );
  return [html("h2", {}, say("helps.unseen")), ...tallies];
}

/** @param {Waits} waits @param {{tile: string} | undefined} choice */
function waitsToShow({ now, after }, choice) {
  if (now.length) return { heading: say("helps.ready"), waits: now };
  const discards = Object.entries(after);
  if (discards.length === 0) return { heading: say("helps.not-ready"), waits: [] };
  if (!choice) {
    const waits = discards.map(([name, left]) => summed(name, left));
    return { heading: say("helps.ready-if"), waits: waits.sort(mostFirst), areDiscards: true };
  }
  const waits = after[choice.tile] ?? [];
  return { heading: say(waits.length ? "helps.then-ready" : "helps.then-not-ready"), waits };
}

/** @param {string} discard @param {Wait[]} waits @returns {Wait} Only those that can win count. */
function summed(discard, waits) {
  const winning = waits.filter(({ wins }) => wins !== "neither");
  const unseen = winning.reduce((sum, wait) => sum + wait.unseen, 0);
  const isOnlyDrawn = winning.every(({ wins }) => wins === "drawn");
  const best = isOnlyDrawn ? "drawn" : "either";
  return { tile: discard, unseen, wins: winning.length ? best : "neither" };
}

/** @param {Wait} one @param {Wait} other */
function mostFirst(one, other) {
  return other.unseen - one.unseen;
}

/** @param {{heading: string, waits: Wait[], areDiscards?: boolean}} shown */
function waitsArt({ heading, waits, areDiscards }) {
  const tallies = waits.map(({ tile: name, unseen: count, wins }) => {
    const words = say(areDiscards ? "helps.outs" : "helps.unseen-tile", { tile: name, count });
    const note = wins === "either" ? undefined : say(`helps.wins.${wins}`);
    const element = tally(tile(name), count, note ? `${words} (${note})` : words, note);
    if (wins === "neither") element.classList.add("none");
    return element;
  });
  // A row of many may scroll, and a key must then be able to reach it.
  const row = html("div", { class: "tallies", tabindex: waits.length > 2 && 0 }, ...tallies);
  return [html("h2", {}, heading), row];
}
