// Lays every piece out in place of the home page, for contact_sheet.py.

import {
  domino,
  dominoBack,
  SCHOLARS,
  setKnightRanks,
  wonStack,
} from "/static/games/heaven_nine/web/pieces.js";
import { tile, tileBack, wallStack } from "/static/games/mahjong/web/pieces.js";
import { ruleSetPicture } from "/static/games/shuanglu/web/pictures.js";
import {
  calledNumber,
  caller,
  gates,
  horse,
  longDie,
  tokenSticks,
} from "/static/games/shuanglu/web/pieces.js";
import { disc, discBack } from "/static/games/ta_gou_ta_doi/web/pieces.js";
import { die } from "/static/web/drawing/svg.js";
import { html } from "/static/web/ui/dom.js";
import { loadWords } from "/static/web/words.js";

const KNIGHTS = [["63", "54"], ["62", "53"], ["52", "43"], ["32", "41"], ["42"], ["21"]];
const DISCS = "r1 r2 r3 r4 r5 r6 r7 b2 b3 b4 b5 b6 b7 b8".split(" ");

/** @param {number} last @param {string} suit */
const suit = (last, suit) =>
  Array.from({ length: last }, (_, place) => tile(`${place + 1}${suit}`));

const tiles = () => [
  ...[..."psm"].flatMap((letter) => suit(9, letter)),
  ...suit(7, "z"),
  ...suit(8, "f"),
  tileBack(),
  wallStack(2),
];
const dominoes = () => [...SCHOLARS, ...KNIGHTS.flat()].map(domino);
const discs = () => [...DISCS.map(disc), discBack(), discBack(2)];
const smallThings = () => [
  horse(0),
  horse(1),
  ...[1, 2, 3, 4, 5, 6].map(die),
  ...[2, 3, 4, 5].map(longDie),
  caller(),
  calledNumber(6),
  gates(false),
  gates(true),
  tokenSticks(7),
];

/** @param {Element[]} pieces @param {number} height @param {boolean} [labelled] */
function row(pieces, height, labelled = false) {
  const element = html("div", { class: labelled ? "row labelled" : "row" }, ...pieces);
  element.style.setProperty("--height", `${height}px`);
  return element;
}

await loadWords();
setKnightRanks(KNIGHTS);
const menu = await (await fetch("/api/games")).json();
const boards = menu.games
  .flatMap((game) => game.exhibits)
  .filter(({ rules }) => ["ping", "fo", "dashi"].includes(rules));

document.body.className = "contact-sheet";
document.body.replaceChildren(
  // The gradients that the pieces are shaded with.
  document.body.querySelector(":scope > svg"),
  row(tiles(), 120),
  row(tiles(), 54, true),
  row(tiles(), 28, true),
  row([...dominoes(), dominoBack(), wonStack("66")], 132),
  row(dominoes(), 92, true),
  row(discs(), 92),
  row(discs(), 56, true),
  row(smallThings(), 62),
  row(smallThings(), 28),
  row(boards.map(ruleSetPicture), 262),
);
