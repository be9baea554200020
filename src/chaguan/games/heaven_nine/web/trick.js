// The latest trick that was taken: who took it, with what and why, on the cloth and in full.

import { group, named } from "../shell/art.js";
import { html } from "../shell/dom.js";
import { reasonsFor } from "../shell/explanations.js";
import { nameElement } from "../shell/names.js";
import { openDialog } from "../shell/overlays.js";
import { say } from "../shell/words.js";
import { domino, dominoBack, dominoName, SCHOLARS } from "./pieces.js";
import { NOTE } from "./trick.js";

/** @import { Box, GameEvent, Item } from "../shell/types.js" */
/** @import { HeavenNineView, Play, Scene } from "./table.js" */
/** @typedef {{took: GameEvent, plays: Play[], number: number}} TakenTrick */

const SEATS = 4;
const A_PLAY = /\.(led|beat|discarded|discarded-tiles)$/;

/** @param {HeavenNineView} view @returns {TakenTrick | undefined} */
function latestTaken({ history, last_trick }) {
  const number = history.findLastIndex(({ code }) => code === "heaven-nine.took");
  if (number < 0) return undefined;
  // The view has a finished trick only until the next lead. After that, the history has it.
  const told = history.slice(0, number).filter(({ code }) => A_PLAY.test(code));
  const plays = last_trick.length ? last_trick : told.slice(-SEATS).map(asPlay);
  return { took: history[number], plays, number };
}

/** @param {GameEvent} event @returns {Play} */
function asPlay({ code, values }) {
  const { seat, tiles = [], count = tiles.length } = values;
  return { seat, face_up: !code.includes("discarded"), size: count, tiles };
}

/**
 * A note under the trick. It says why the trick was taken, and later leads back to it.
 * @param {Scene} scene @param {Box} box @returns {Item[]}
 */
export function trickNote({ view, names }, box) {
  const taken = latestTaken(view);
  if (!taken) return [];
  const { took, number } = taken;
  const isOnTheTable = view.last_trick.length > 0;
  const [heading, detail] = isOnTheTable
    ? [say("heaven-nine.taken.by", took.values, names), reasonsFor(took, names)[0]]
    : [say("heaven-nine.taken.previous"), say("heaven-nine.taken.by", took.values, names)];
  const art = () =>
    html("span", { class: "trick-note" }, html("strong", {}, heading), html("span", {}, detail));
  return [
    {
      key: "trick-note",
      box,
      look: [number, heading, detail].join(),
      art,
      marks: { fresh: isOnTheTable, explains: true, "one-line": box.height <= NOTE.oneLine },
      onTap: () => openTrick(taken, names),
    },
  ];
}

/** @param {TakenTrick} taken @param {string[]} names It is about the past, and so stays true. */
function openTrick(taken, names) {
  const title = say("heaven-nine.taken.by", taken.took.values, names);
  openDialog("trick", title, [trickInFull(taken, names)]);
}

/** @param {HeavenNineView} view @param {string[]} names The trick that ended the deal. */
export function decidingPlay(view, names) {
  const taken = latestTaken(view);
  return taken && trickInFull(taken, names);
}

/** @param {TakenTrick} taken @param {string[]} names */
function trickInFull({ took, plays }, names) {
  const columns = plays.map((play) => playInFull(play, play.seat === took.values.seat, names));
  const reasons = reasonsFor(took, names);
  if (showsBothKinds(plays)) reasons.push(say("heaven-nine.taken.two-kinds"));
  const list = html("ol", { class: took.values.count > 2 && "two-rows" }, ...columns);
  return html(
    "section",
    { class: "taken-trick" },
    list,
    ...reasons.map((reason) => html("p", {}, reason)),
  );
}

/** @param {Play[]} plays Among single tiles, a K1 that lost to an S5 looks like a mistake. */
function showsBothKinds(plays) {
  const singles = plays.flatMap(({ size, tiles }) => (size === 1 ? tiles : []));
  return new Set(singles.map((name) => SCHOLARS.includes(name))).size > 1;
}

/** @param {Play} play @param {boolean} isBest @param {string[]} names */
function playInFull({ seat, face_up, size, tiles }, isBest, names) {
  const lost = face_up ? "beaten" : "face-down";
  const fate = isBest ? "won" : lost;
  const hidden = () => named(dominoBack(), say("heaven-nine.table.face-down"));
  const pieces = tiles.length
    ? tiles.map((name) => named(domino(name), dominoName(name)))
    : Array.from({ length: size }, hidden);
  return html(
    "li",
    { class: fate },
    nameElement(names[seat], names),
    group(pieces, say(`heaven-nine.pile.${fate}`)),
  );
}
