// Players' names where there is little room: those that begin alike are shortened in the middle.

import { html } from "./dom.js";

/** A shorter stretch than this takes no more room than its first letter and an ellipsis. */
const FEWEST_TO_SHORTEN = 3;
/** A cut moves back this far to keep a word whole. */
const MOST_TO_WORD_START = 2;

/** @param {string} name Each letter keeps its accents. */
function lettersOf(name) {
  return name.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
}

/** @param {string[]} letters @param {string[]} other @returns {number} Where to cut, or 0. */
function cutAgainst(letters, other) {
  const differs = letters.findIndex((letter, place) => letter !== other[place]);
  // This name is all of the other's beginning, and its end is what tells it apart.
  const place = differs < 0 ? letters.length - 1 : differs;
  const wordStart = letters.slice(0, place).lastIndexOf(" ") + 1;
  return place - wordStart <= MOST_TO_WORD_START ? wordStart : place;
}

/**
 * Cuts a name wherever it parts from one of the others.
 * @param {string} name @param {string[]} names They may include it.
 */
export function nameParts(name, names) {
  const letters = lettersOf(name);
  const others = names.filter((other) => other !== name);
  const cuts = others.map((other) => cutAgainst(letters, lettersOf(other)));
  const starts = [0];
  for (const cut of cuts.sort((one, other) => one - other)) {
    if (cut - starts[starts.length - 1] >= FEWEST_TO_SHORTEN) starts.push(cut);
  }
  return starts.map((start, place) => letters.slice(start, starts[place + 1]).join(""));
}

/**
 * A name that, with too little room, loses what it shares with the others first: "Chr…Wong".
 * @param {string} name @param {string[]} names Those that are shown with it.
 */
export function nameElement(name, names) {
  const parts = nameParts(name, names);
  if (parts.length === 1) return html("bdi", { class: "name" }, name);
  return html("bdi", { class: "name in-parts" }, ...parts.map((part) => html("span", {}, part)));
}
