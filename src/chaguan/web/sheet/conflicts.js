// The sheet has changed under an entry. Its keeper is shown what happened, and chooses.

import { askToChoose, side } from "../club/choice-dialog.js";
import { html } from "../ui/dom.js";
import { joinWithDots, say, sayGameAndRules } from "../words.js";
import { dealName, inFull, totalsInWords } from "./wording.js";

/** @import { Draft, Entry, Sheet, SheetLine } from "./types.js" */

/**
 * @typedef {(Partial<Draft> & {playsOn?: boolean}) | "drop" | null} Choice How to send it again.
 * Null is "not yet".
 */
/** @typedef {Pick<Draft, "line" | "before">} Place With neither, it is the end of the sheet. */

/**
 * Two keepers have written at once.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry @returns {Promise<Choice>}
 */
export function chooseInClash(sheet, draft, entry) {
  const changed = sheet.lines.filter(({ version }) => version > draft.seen);
  const theirs = draft.line ? changed.filter(({ id }) => id === draft.line) : changed;
  const told = theirs.length ? theirs.map((line) => tell(sheet, line)) : [setUpInWords(sheet)];
  const content = [
    html("p", {}, say("error.sheet.clash")),
    sheet.is_over && html("p", { class: "caution" }, effectOnSettling(sheet, draft)),
    side(say("sheet-page.clash.theirs"), told),
    side(say("sheet-page.clash.mine"), [inFull(sheet, entry)]),
  ];
  const known = { seen: sheet.version, isForFinished: sheet.is_over };
  const linesSeen = sheet.lines.length;
  /** @type {[string, Choice][]} */
  const choices = [[say("sheet-page.clash.drop"), "drop"]];
  if (theirs.length === 1) {
    const inItsPlace = { ...known, line: theirs[0].id, before: undefined };
    choices.push([say("sheet-page.clash.replace"), inItsPlace]);
  }
  if (theirs.length === 0) choices.push([say("sheet-page.clash.save"), known]);
  else if (!draft.line) choices.push([say("sheet-page.clash.both"), { ...known, linesSeen }]);
  return askToChoose("clash", say("sheet-page.clash.title"), content, choices);
}

/**
 * The sheet was finished, and people may have paid up.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry @returns {Promise<Choice>}
 */
export function chooseOnFinished(sheet, draft, entry) {
  const why = isAbovePaper(sheet, draft) ? "sheet-page.above-paper" : "error.sheet.finished";
  const content = [
    html("p", {}, say(why)),
    settledAt(sheet),
    side(say("sheet-page.clash.mine"), [inFull(sheet, entry)]),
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
  return askToChoose("clash", say("sheet-page.settled.title"), content, choices);
}

/** @param {Sheet} sheet It is over. @param {"strike" | "restore"} verb @param {number} line */
export function confirmResettling(sheet, verb, line) {
  const content = [html("p", {}, effectOnSettling(sheet, { line })), settledAt(sheet)];
  return askToChoose("clash", say("sheet-page.settled.title"), content, [
    [say("sheet-page.settled.leave"), false],
    [say(`sheet-page.${verb}`), true],
  ]);
}

/** What a change at that place does to a sheet that is over. @param {Sheet} sheet @param {Place} place */
export function effectOnSettling(sheet, place) {
  return say(isAbovePaper(sheet, place) ? "sheet-page.above-paper" : "sheet-page.is-settled");
}

/**
 * A line of final scores from paper holds the totals against any change above it.
 * @param {Sheet} sheet @param {Place} place
 */
export function isAbovePaper({ lines }, { line, before }) {
  const named = lines.findIndex(({ id }) => id === (line ?? before));
  if (named < 0) return false;
  const below = lines.slice(line ? named + 1 : named);
  return below.some(({ is_struck, entry }) => !is_struck && entry.final_totals);
}

/** @param {Sheet} sheet @param {Draft} draft Its seats then stood for other players. */
export function isReseated(sheet, draft) {
  return draft.seen < sheet.seated_at;
}

/**
 * An entry names seats, so it cannot be saved for other players. It is told with its own names.
 * @param {Sheet} sheet @param {Draft} draft @param {Entry} entry
 * @returns {Promise<"drop" | null>}
 */
export function tellOfReseating(sheet, { players }, entry) {
  const why = sheet.tournament ? "sheet-page.reseated.by-organiser" : "sheet-page.reseated.swapped";
  const content = [
    html("p", {}, say(why)),
    players && side(say("sheet-page.clash.mine"), [inFull({ ...sheet, players }, entry)]),
    side(say("sheet-page.reseated.now"), [sheet.players.join(say("list-separator"))]),
  ];
  return askToChoose("clash", say("sheet-page.reseated.title"), content, [
    [say("sheet-page.reseated.keep"), null],
    [say("sheet-page.clash.drop"), "drop"],
  ]);
}

/** @param {Sheet} sheet */
function settledAt({ players, totals }) {
  return side(say("sheet-page.settled.totals"), [joinWithDots(totalsInWords(players, totals))]);
}

/** @param {Sheet} sheet @param {SheetLine} line */
function tell(sheet, line) {
  const place = line.is_struck ? say("sheet-page.struck-line") : dealName(sheet, line.deal);
  return joinWithDots([place, inFull(sheet, line.entry)]);
}

/** @param {Sheet} sheet */
export function setUpInWords(sheet) {
  const head = joinWithDots([
    sheet.title,
    sayGameAndRules(sheet),
    sheet.players.join(say("list-separator")),
  ]);
  return say("sheet-page.clash.set-up", { head });
}
