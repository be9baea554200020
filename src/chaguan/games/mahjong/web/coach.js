// Mahjong's advice (an action in words, and the tiles that it uses) and its helps (the unseen
// tiles, and the hand's waits).

import { drawnLast, handKeys } from "../../../web/drawing/seating.js";
import { pieceCount } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { tile } from "./pieces.js";

/** @import { Description, GameCoach } from "../../../web/game-client/types.js" */
/** @import { MahjongView } from "./types.js" */

/** @typedef {{tile: string, unseen: number, wins: "either" | "drawn" | "neither"}} Wait */
/** @typedef {{now: Wait[], after: Record<string, Wait[]>}} Waits */

/** @type {Record<string, number>} How many tiles an action takes of the one that it names. */
const COPIES = { pung: 3, kong: 4 };

/** @type {GameCoach["PANELS"]} */
export const PANELS = {
  waits: { shown: waitsToShow, art: waitsArt },
  unseen: { shown: (counts) => counts, art: unseenArt },
};

/** Parse an action such as `chow 345m`. @param {string} action @param {MahjongView} view */
function parseAction(action, { offered }) {
  const [verb, named] = action.split(" ");
  if (!named) return { verb, tiles: verb === "win" && offered ? [offered] : [] };
  const kinds = [...named.slice(0, -1)].map((rank) => rank + named.slice(-1));
  return { verb, tiles: kinds.flatMap((kind) => Array(COPIES[verb] ?? 1).fill(kind)) };
}

/** @param {string} action @param {MahjongView} view @returns {Description} */
export function describe(action, view) {
  const { verb, tiles } = parseAction(action, view);
  const ranks = tiles.map((name) => name[0]).join("-");
  const text = say(`advice.mahjong.${verb}`, { tile: view.offered ?? tiles[0], ranks });
  return { text, pieces: tiles.map(tile), isWide: tiles.length > 1 };
}

/** @param {string} action @param {MahjongView} view @returns {string[]} */
export function keysOf(action, view) {
  const { verb, tiles } = parseAction(action, view);
  const hand = drawnLast(view.hand, view.drawn);
  const keys = handKeys(hand);
  if (verb === "win" && !view.offered) return view.drawn ? keys.slice(-1) : keys;
  if (view.offered && tiles.length) tiles.splice(tiles.indexOf(view.offered), 1);
  const own = [...new Set(tiles)].flatMap((name) => {
    const needed = tiles.filter((other) => other === name).length;
    return keys.filter((_, place) => hand[place] === name).slice(-needed);
  });
  return verb === "pass" ? [] : [...own, ...keyOfTheDiscard(view)];
}

/** @param {MahjongView} view */
function keyOfTheDiscard({ phase, turn, discards, offered }) {
  if (phase !== "asking" || turn === null) return [];
  return [`discard:${turn}:${discards[turn].length - 1}:${offered}`];
}

/** Choose a discard's tile. A claim needs none. @param {string} action @param {MahjongView} view */
export function choiceFor(action, view) {
  const { verb, tiles } = parseAction(action, view);
  return verb === "discard" ? { key: keysOf(action, view)[0], tile: tiles[0] } : undefined;
}

/** @param {Record<string, number>} counts */
function unseenArt(counts) {
  const counters = Object.entries(counts).map(([name, count]) =>
    pieceCount(tile(name), count, say("helps.unseen-tile", { tile: name, count })),
  );
  return [html("h2", {}, say("helps.unseen")), ...counters];
}

/** @param {Waits} waits @param {{tile: string} | undefined} choice */
function waitsToShow({ now, after }, choice) {
  if (now.length) return { heading: say("helps.ready"), waits: now };
  const discards = Object.entries(after);
  if (discards.length === 0) return { heading: say("helps.not-ready"), waits: [] };
  if (!choice) {
    const waits = discards.map(([name, left]) => totalWait(name, left));
    return { heading: say("helps.ready-if"), waits: waits.sort(mostFirst), areDiscards: true };
  }
  const waits = after[choice.tile] ?? [];
  return { heading: say(waits.length ? "helps.then-ready" : "helps.then-not-ready"), waits };
}

/** @param {string} discard @param {Wait[]} waits @returns {Wait} */
function totalWait(discard, waits) {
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
  const counters = waits.map(({ tile: name, unseen: count, wins }) => {
    const words = say(areDiscards ? "helps.outs" : "helps.unseen-tile", { tile: name, count });
    const note = wins === "either" ? undefined : say(`helps.wins.${wins}`);
    const element = pieceCount(tile(name), count, note ? `${words} (${note})` : words, note);
    if (wins === "neither") element.classList.add("none");
    return element;
  });
  // A row of many may scroll, and a key must then be able to reach it.
  const row = html("div", { class: "piece-counts", tabindex: waits.length > 2 && 0 }, ...counters);
  return [html("h2", {}, heading), row];
}
