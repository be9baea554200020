// A sheet's entries and conditions, in words.

import { patternsInWords } from "../../games/mahjong/web/calculator/result.js";
import { formatNumber, formatSigned, hasWords, joinWithDots, say } from "../words.js";
import { isAsked } from "./answers.js";

/** @import { Conditions, Entry, Field, Sheet } from "./types.js" */

/** @param {Sheet} sheet @param {number} deal */
export function dealName({ game }, deal) {
  return say(`${game}.deal`, { deal });
}

/** @param {Sheet} sheet @param {Entry} entry It may be from before the rules were changed. */
export function describe({ kinds, players }, entry) {
  const fields = kinds.find(({ name }) => name === entry.kind)?.fields ?? [];
  const parts = fields.filter((field) => isAsked(field, entry)).map(part);
  return joinWithDots([entry.winner === undefined && say(`entry.kind.${entry.kind}`), ...parts]);

  /** @param {Field} field */
  function part(field) {
    const { name } = field;
    const given = entry[name];
    if (given === null && field.is_optional && !field.is_rare) return say(`entry.nobody.${name}`);
    if (given === null || given === undefined) return "";
    const value = valueInWords(field, given, players);
    const phrase = `sheet-page.told.${name}`;
    return hasWords(phrase) ? say(phrase, { value }) : value;
  }
}

/** @param {Sheet} sheet @param {Entry} entry For where no scores stand beside it. */
export function inFull(sheet, entry) {
  return joinWithDots([
    describe(sheet, entry),
    entry.scores?.map(formatSigned).join(" "),
    noteOf(entry),
  ]);
}

/** @param {Entry} entry What Chaguan wrote in its note is put in the reader's language. */
export function noteOf({ note = "", counted, patterns, is_from_paper }) {
  if (is_from_paper) return say("tournament.paper.note");
  if (!counted?.words || !patterns) return note;
  return note.replace(counted.words, () => patternsInWords(patterns));
}

/** @param {string[]} players @param {number[]} totals */
export function totalsInWords(players, totals) {
  return players.map((name, seat) => `${name}\u00a0${formatNumber(totals[seat])}`);
}

/** @param {Field} field @param {any} value @param {string[]} names */
function valueInWords({ name, type, words }, value, names) {
  switch (type) {
    case "seat":
      return names[value];
    case "counts":
      return value.join("\u00a0");
    case "choice":
    case "choices":
      return joinWithDots([value].flat().map((choice) => say(`${words}.${choice}`)));
    case "switch":
      return value ? say(`entry.field.${name}`) : "";
    case "number":
      return String(value);
    default:
      return "";
  }
}

/** @param {Sheet} sheet @param {Conditions} conditions What holds for the whole table. */
export function roundAndStreak({ game }, { round_wind, streak }) {
  return [
    round_wind && say(`${game}.round`, { wind: round_wind }),
    Boolean(streak) && say("sheet-page.streak", { streak }),
  ];
}

/** @param {Conditions} conditions @param {number} seat Empty for most seats. */
export function roleOf({ dealer, times, turner }, seat) {
  if (seat === turner) return say("sheet-page.turner");
  if (seat !== dealer) return "";
  return times ? say("sheet-page.dealer-times", { times }) : say("sheet-page.dealer");
}
