// Formats a sheet's entries, conditions and scores for display.

import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { formatNumber, formatSigned, hasWords, joinWithDots, say } from "../words.js";
import { isAsked } from "./answers.js";
import { namesOf, SEATING, seatingOf } from "./seating.js";

/** @import { Conditions, Entry, Field, Scored, Sheet, SheetLine } from "./types.js" */

/** On a phone, a longer name needs smaller type. */
const LETTERS_THAT_FIT = 8;
/** A phone has room for this many players side by side. */
const MOST_COLUMNS = 5;

/** @param {Sheet} sheet @param {number} deal */
export function dealName({ game }, deal) {
  return say(`${game}.deal`, { deal });
}

/** @param {Sheet} sheet @param {SheetLine} line */
export function lineName(sheet, line) {
  if (line.is_struck) return say("sheet-page.struck-line");
  return line.entry.kind === SEATING ? say("sheet-seats.line") : dealName(sheet, line.deal);
}

/**
 * Describe an entry, which may be from before the rules were changed.
 * @param {Sheet} sheet @param {Entry} entry
 */
export function describe(sheet, entry) {
  if (entry.kind === SEATING) return describeSeats(sheet, entry);
  const players = namesOf(sheet, seatingOf(sheet, entry));
  const fields = sheet.kinds.find(({ name }) => name === entry.kind)?.fields ?? [];
  const parts = fields.filter((field) => isAsked(field, entry)).map(part);
  return joinWithDots([entry.winner === undefined && say(`entry.kind.${entry.kind}`), ...parts]);

  /** @param {Field} field */
  function part(field) {
    const { name } = field;
    const given = entry[name];
    if (given === null && field.is_optional && !field.is_rare) return say(`entry.nobody.${name}`);
    if (given === null || given === undefined) return "";
    const ordered = field.type === "counts" ? inOrderShown(sheet, entry, given) : given;
    const value = valueInWords(field, ordered, players);
    const phrase = `sheet-page.told.${name}`;
    return hasWords(phrase) ? say(phrase, { value }) : value;
  }
}

/**
 * Put a count for each seat in the order of the scores beneath it: by column, if there are columns.
 * @param {Sheet} sheet @param {Entry} entry @param {number[]} counts
 */
function inOrderShown(sheet, entry, counts) {
  if (!hasColumns(sheet)) return counts;
  const seating = seatingOf(sheet, entry);
  const byColumn = [...seating].sort((one, other) => one - other);
  return byColumn.map((player) => counts[seating.indexOf(player)]);
}

/** @param {Sheet} sheet @param {Entry} entry */
function describeSeats(sheet, { seating, waiting, rotation }) {
  return joinWithDots([
    say("sheet-seats.seated", { names: namesOf(sheet, seating) }),
    waiting.length > 0 && say("sheet-seats.waiting", { names: namesOf(sheet, waiting) }),
    waiting.length > 0 && rotation !== "by-hand" && say(`sheet-seats.rotation.${rotation}`),
  ]);
}

/** Describe an entry with its scores and note. @param {Sheet} sheet @param {Entry} entry */
export function describeInFull(sheet, entry) {
  return joinWithDots([
    describe(sheet, entry),
    entry.scores?.map(formatSigned).join(" "),
    noteOf(sheet, entry),
  ]);
}

/**
 * Return an entry's note. Any part that Chaguan wrote is put in the reader's language.
 * @param {Sheet} sheet @param {Entry} entry
 */
export function noteOf({ calculator }, entry) {
  if (entry.is_from_paper) return say("tournament.paper.note");
  return calculator?.noteOf(entry) ?? entry.note ?? "";
}

/** @param {string[]} players @param {number[]} totals */
export function totalsInWords(players, totals) {
  return players.map((name, seat) => `${name}\u00a0${formatNumber(totals[seat])}`);
}

/** @param {Field} field @param {any} value @param {string[]} names */
function valueInWords({ name, type, words }, value, names) {
  if (type === "seat") return names[value];
  if (type === "counts") return value.join("\u00a0");
  if (type === "number") return String(value);
  if (type === "switch") return value ? say(`entry.field.${name}`) : "";
  if (type === "scores") return "";
  return joinWithDots([value].flat().map((choice) => say(`${words}.${choice}`)));
}

/** Describe the round and the streak. @param {Sheet} sheet @param {Conditions} conditions */
export function roundAndStreak({ game }, { round_wind, streak }) {
  return [
    round_wind && say(`${game}.round`, { wind: round_wind }),
    Boolean(streak) && say("sheet-page.streak", { streak }),
  ];
}

/** Name a seat's role, or return "". @param {Conditions} conditions @param {number} seat */
export function roleOf({ dealer, times, turner }, seat) {
  if (seat === turner) return say("sheet-page.turner");
  if (seat !== dealer) return "";
  return times ? say("sheet-page.dealer-times", { times }) : say("sheet-page.dealer");
}

/** Return the CSS classes of a row with a column for each player. @param {string[]} names */
export function bySeat(names) {
  const isTight = names.length > 2 && names.some((name) => name.length > LETTERS_THAT_FIT);
  return isTight ? "by-seat long-names" : "by-seat";
}

/** Return whether each player has a column of their own. @param {Sheet} sheet */
export function hasColumns({ players }) {
  return players.length <= MOST_COLUMNS;
}

/** Draw a gain or a loss. @param {number} score */
export function scoreChange(score) {
  const sign = score > 0 ? "gain" : score < 0 ? "loss" : "zero";
  return html("strong", { class: sign }, formatSigned(score));
}

/**
 * Draw the gain or loss of each who took part in a line, in the order of their seats.
 * @param {Sheet} sheet @param {Scored} line @param {{withTotals?: boolean}} [config]
 */
export function scoreRow({ players }, line, { withTotals } = {}) {
  const others = [...players.keys()].filter((player) => line.scores[player] !== 0);
  const cells = [...new Set([...line.seating, ...others])].map((player) =>
    html(
      "li",
      {},
      nameElement(players[player], players),
      scoreChange(line.scores[player]),
      withTotals && html("small", {}, formatNumber(line.totals[player])),
    ),
  );
  const layout = cells.length > MOST_COLUMNS ? "score-row wrapped" : "score-row";
  return html("ul", { class: layout }, ...cells);
}
