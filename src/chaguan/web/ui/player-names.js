// The players' names, and their plates on the table.

import { say } from "../words.js";
import { html } from "./dom.js";

/** @import { Player, Table } from "../api/types.js" */

/** @typedef {{seat: number | null, players: Pick<Player, "kind" | "name" | "free">[]}} Seated */

/** A shorter stretch than this takes no more room than its first letter and an ellipsis. */
const FEWEST_TO_SHORTEN = 3;
/** A cut moves back this far to keep a word whole. */
const MOST_TO_WORD_START = 2;

/** @param {Seated} table Names that read alike get their seats' numbers, in front where none is cut off. */
export function playerNames(table) {
  const names = table.players.map(({ kind, name }, seat) => {
    if (kind !== "human") return say(`bot-name.${seat}`);
    return name ?? (seat === table.seat ? say("page.you") : say("player", { number: seat + 1 }));
  });
  /** @param {string} name @param {number} seat */
  const numbered = (name, seat) => say("page.numbered", { number: seat + 1, name });
  const told = names.map((name, seat) => (isShared(name, names) ? numbered(name, seat) : name));
  // Somebody may have typed just what another's name has now become.
  return told.some((name) => isShared(name, told)) ? names.map(numbered) : told;
}

/** @param {string} name @param {string[]} names */
function isShared(name, names) {
  return names.filter((other) => isSameName(name, other)).length > 1;
}

/** @param {string} name @param {string} other */
export function isSameName(name, other) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKC").replace(/\s/g, "").toLowerCase();
  return plain(name) === plain(other);
}

/**
 * Whom a player sits with, in words for a card on the home page. Free seats are left out.
 * @param {Partial<Seated>} table A seat that an earlier release stored has no `players`.
 */
export function sayOtherPlayers({ seat = null, players = [] }) {
  const others = [...players.keys()].filter((other) => other !== seat);
  const people = others.filter((other) => players[other].kind === "human");
  if (others.length > 0 && people.length === 0)
    return say("company.bots", { count: others.length });
  const everybody = playerNames({ seat, players });
  const names = people.filter((other) => !players[other].free).map((other) => everybody[other]);
  return names.length > 0 ? say("company.people", { names }) : undefined;
}

/** @param {Table} table Against bots alone there are always hints, and nobody to tell. */
export function hasAgreedHints({ hints, players }) {
  return hints && isAmongFriends(players);
}

/** @param {Table} table @param {number} seat */
export function sayBotLevel(table, seat) {
  const { kind, stand_in } = table.players[seat];
  if (kind === "human") return "";
  return stand_in
    ? say("stand-in.in-full", { level: stand_in, kind })
    : say("page.bot", { level: kind });
}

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

/** Return whether more than one seat is for a person. @param {Seated["players"]} players */
export function isAmongFriends(players) {
  return players.filter(({ kind }) => kind === "human").length > 1;
}
