// The dialogs and warnings for a write that may be a mistake: the sheet has changed, is finished,
// has other players, or belongs to another round.

import { alternative, askToChoose } from "../club/forms.js";
import { ownPathTo } from "../club/visited.js";
import { goTo } from "../host.js";
import { html } from "../ui/dom.js";
import { joinWithDots, say, sayGameAndRules } from "../words.js";
import { describeInFull, lineName, totalsInWords } from "./format.js";
import { hasEntries } from "./live-sheet.js";
import { SEATING, seatingOf, turnsAt } from "./seating.js";

/** @import { Draft, Entry, Sheet, SheetLine } from "./types.js" */
/**
 * @typedef {(Partial<Draft> & {playsOn?: boolean, seating?: number[]}) | "drop" | null} Choice
 * The changes with which to send the draft again, or "drop". Null leaves it undecided. With a
 * `seating`, the keeper is to look at the entry again in those seats.
 */
/** @typedef {Pick<Draft, "line" | "before">} Place With neither, the end of the sheet. */

/**
 * Ask what to do with an entry when another keeper has changed the sheet meanwhile.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry @returns {Promise<Choice>}
 */
export function resolveConflict(sheet, draft, entry) {
  const changed = sheet.lines.filter(({ version }) => version > draft.seen);
  const theirs = draft.line ? changed.filter(({ id }) => id === draft.line) : changed;
  const changes = theirs.length
    ? theirs.map((line) => describeLine(sheet, line))
    : [describeSetup(sheet)];
  const content = [
    html("p", {}, say("error.sheet.clash")),
    sheet.is_over && html("p", { class: "caution" }, effectOnSettling(sheet, draft)),
    alternative(say("sheet-page.clash.theirs"), changes),
    alternative(say("sheet-page.clash.mine"), [describeInFull(sheet, entry)]),
  ];
  const known = { seen: sheet.version, isForFinished: sheet.is_over };
  const linesSeen = sheet.lines.length;
  /** @type {[string, Choice][]} */
  const choices = [[say("sheet-page.clash.drop"), "drop"]];
  const changesSeats = entry.kind === SEATING;
  const { seating } = turnsAt(sheet, draft);
  const hasOtherSeats =
    theirs.some((line) => line.entry.kind === SEATING) &&
    `${seating}` !== `${seatingOf(sheet, entry)}`;
  if (hasOtherSeats && !changesSeats) {
    const added = theirs.find((line) => line.id > draft.linesSeen && line.entry.kind === SEATING);
    if (added && !draft.before) {
      choices.push([say("sheet-seats.clash.before"), { ...known, before: added.id }]);
    }
    choices.push([say("sheet-seats.clash.after"), { ...known, linesSeen, seating }]);
    return askToChoose("conflict", say("sheet-page.clash.title"), content, choices);
  }
  if (theirs.length === 1 && (theirs[0].entry.kind === SEATING) === changesSeats) {
    const inItsPlace = { ...known, line: theirs[0].id, before: undefined };
    choices.push([say("sheet-page.clash.replace"), inItsPlace]);
  }
  if (theirs.length === 0) choices.push([say("sheet-page.clash.save"), known]);
  else if (!draft.line) choices.push([say("sheet-page.clash.both"), { ...known, linesSeen }]);
  return askToChoose("conflict", say("sheet-page.clash.title"), content, choices);
}

/**
 * Ask what to do with an entry for a finished sheet, on which people may have paid up.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry @returns {Promise<Choice>}
 */
export function resolveFinished(sheet, draft, entry) {
  const why = isAbovePaper(sheet, draft) ? "sheet-page.above-paper" : "error.sheet.finished";
  const content = [
    html("p", {}, say(why)),
    settledTotals(sheet),
    alternative(say("sheet-page.clash.mine"), [describeInFull(sheet, entry)]),
  ];
  const seen = sheet.version;
  /** @type {[string, Choice][]} */
  const choices = [
    [say("sheet-page.clash.drop"), "drop"],
    [say("sheet-page.settled.save"), { seen, isForFinished: true }],
  ];
  if (!draft.line && !draft.before) {
    choices.push([say("sheet-page.settled.play-on"), { seen, playsOn: true }]);
  }
  return askToChoose("conflict", say("sheet-page.settled.title"), content, choices);
}

/** @param {Sheet} sheet @param {"strike" | "restore"} verb @param {number} line */
export function confirmResettling(sheet, verb, line) {
  const content = [html("p", {}, effectOnSettling(sheet, { line })), settledTotals(sheet)];
  return askToChoose("conflict", say("sheet-page.settled.title"), content, [
    [say("sheet-page.settled.leave"), false],
    [say(`sheet-page.${verb}`), true],
  ]);
}

/** Say what a change does to the settlement. @param {Sheet} sheet @param {Place} place */
export function effectOnSettling(sheet, place) {
  return say(isAbovePaper(sheet, place) ? "sheet-page.above-paper" : "sheet-page.is-settled");
}

/**
 * Return whether final scores from paper stand below that place, and so fix the totals.
 * @param {Sheet} sheet @param {Place} place
 */
export function isAbovePaper({ lines }, { line, before }) {
  const named = lines.findIndex(({ id }) => id === (line ?? before));
  if (named < 0) return false;
  const below = lines.slice(line ? named + 1 : named);
  return below.some(({ is_struck, entry }) => !is_struck && entry.final_totals);
}

/** Return whether seats changed under a draft. @param {Sheet} sheet @param {Draft} draft */
export function isReseated(sheet, draft) {
  return draft.seen < sheet.seated_at;
}

/**
 * Explain that an entry cannot be saved, since its seats now stand for other players. It is shown
 * with the names that it was written for.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry @returns {Promise<"drop" | null>}
 */
export function explainReseating(sheet, { players }, entry) {
  const why = sheet.tournament ? "sheet-page.reseated.by-organiser" : "sheet-page.reseated.swapped";
  const content = [
    html("p", {}, say(why)),
    players &&
      alternative(say("sheet-page.clash.mine"), [describeInFull({ ...sheet, players }, entry)]),
    alternative(say("sheet-page.reseated.now"), [sheet.players.join(say("list-separator"))]),
  ];
  return askToChoose("conflict", say("sheet-page.reseated.title"), content, [
    [say("sheet-page.reseated.keep"), null],
    [say("sheet-page.clash.drop"), "drop"],
  ]);
}

/** @param {Sheet} sheet */
function settledTotals({ players, totals }) {
  return alternative(say("sheet-page.settled.totals"), [
    joinWithDots(totalsInWords(players, totals)),
  ]);
}

/** @param {Sheet} sheet @param {SheetLine} line */
function describeLine(sheet, line) {
  return joinWithDots([lineName(sheet, line), describeInFull(sheet, line.entry)]);
}

/** Describe the sheet's title, rules and players. @param {Sheet} sheet */
export function describeSetup(sheet) {
  const players = sheet.players.join(say("list-separator"));
  const head = joinWithDots([sheet.title, sayGameAndRules(sheet), players]);
  return say("sheet-page.clash.set-up", { head });
}

/**
 * Return a warning if this is not the round in play, since a tournament's paper slips look alike.
 * @param {Sheet} sheet
 */
export function roundWarning({ tournament, may_write, is_over }) {
  if (!tournament || !may_write || tournament.round === tournament.current) return "";
  const isPastAndDone = tournament.round < tournament.current && is_over;
  return isPastAndDone ? "" : say("sheet-page.other-round.warning", tournament);
}

/** Return whether the sheet is blank and its round has not come up. @param {Sheet} sheet */
export function isTooEarly(sheet) {
  const { tournament } = sheet;
  return !hasEntries(sheet) && tournament !== null && tournament.round > tournament.current;
}

/** Ask whether to write before the round. @param {Sheet} sheet @returns {Promise<boolean>} */
export async function confirmRound({ tournament, room }) {
  if (!tournament) return true;
  const content = [html("p", {}, say("sheet-page.other-round.about", tournament))];
  const title = say("sheet-page.other-round.title");
  const choice = await askToChoose("other-round", title, content, [
    [say("sheet-page.other-round.find"), "find"],
    [say("sheet-page.other-round.write", tournament), "write"],
  ]);
  if (choice === "find") goTo(ownPathTo("tournament", tournament.id, room));
  return choice === "write";
}
