// Heaven-Nine's advice (an action in words, and the tiles that it uses) and its help (the tiles
// that have not been shown).

import { handKeys } from "../../../web/drawing/seating.js";
import { pieceCount } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { say } from "../../../web/words.js";
import { bareDomino, dominoName } from "./pieces.js";

/** @import { Description, GameCoach } from "../../../web/game-client/types.js" */
/** @import { HeavenNineView } from "./types.js" */

/** @typedef {[string, number][]} Counts */

/** @type {GameCoach["PANELS"]} */
export const PANELS = { unshown: { shown: (suits) => suits, art: unshownArt } };

/** Describe an action such as `play 44 44`. @param {string} action @returns {Description} */
export function describe(action) {
  const [verb, ...tiles] = action.split(" ");
  const words = verb === "play" ? "play" : "put-down";
  return {
    text: say(`heaven-nine.table.${words}-tiles`, { tiles }),
    pieces: tiles.map(bareDomino),
    isWide: tiles.length > 2,
  };
}

/** @param {string} action @returns {string[]} */
export function keysOf(action) {
  return handKeys(action.split(" ").slice(1));
}

/** @param {string} action @param {HeavenNineView} view @returns {number[]} */
export function choiceFor(action, { hand }) {
  const keys = handKeys(hand);
  return keysOf(action).map((key) => keys.indexOf(key));
}

/** @param {{scholars: Counts, knights: Counts}} suits */
function unshownArt({ scholars, knights }) {
  return [suit(say("helps.scholars"), scholars), suit(say("helps.knights"), knights)];
}

/** @param {string} heading @param {Counts} counts */
function suit(heading, counts) {
  const counters = counts.map(([name, count]) => {
    const label = say("helps.unshown-tile", { name: dominoName(name), count });
    return pieceCount(bareDomino(name), count, label);
  });
  const row = html("div", { class: "piece-counts" }, ...counters);
  return html("div", {}, html("h2", {}, heading), row);
}
