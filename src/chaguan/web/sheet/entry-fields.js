// What the form for a line asks: which kind of line it is, that kind's questions, and a note.

import { html } from "../ui/dom.js";
import { hasWords, say } from "../words.js";
import { valuesOf } from "./answers.js";
import { chip, group } from "./controls.js";
import { questions } from "./questions.js";

/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Conditions, Draft, Entry, Sheet } from "./types.js" */

/**
 * Who is liable is rarely asked, but must be answered for a hand that brings liability.
 * @param {Sheet} sheet @param {Entry} entry
 */
export function kindOf({ kinds }, entry) {
  const kind = kinds.find(({ name }) => name === entry.kind) ?? kinds[0];
  const fields = kind.fields.map((field) =>
    field.name === "liable" && entry.bringsLiability ? { ...field, is_rare: false } : field,
  );
  return { ...kind, fields };
}

/** @param {Sheet} sheet @param {Draft} draft The request that saves it. */
export function changeFor(sheet, { entry, seen, line, before, isForFinished }) {
  const { name, fields } = kindOf(sheet, entry);
  const values = valuesOf(fields, entry);
  const counted = "faan" in values ? entry.counted : undefined;
  const adding = isForFinished ? "add-to-finished" : "add";
  const written = { kind: name, ...values, counted, note: entry.note ?? "" };
  return { do: line ? "correct" : adding, seen, line, before, entry: written };
}

/**
 * @param {Sheet} sheet @param {Draft} draft
 * @returns {{deal: number, conditions: Conditions}} Where it stands, or will stand.
 */
export function dealAt(sheet, { line, before, linesSeen }) {
  const named = sheet.lines.findIndex(({ id }) => id === (line ?? before));
  // A line that another keeper has added since may well be this same deal.
  const place = named < 0 ? sheet.lines.findLastIndex(({ id }) => id <= linesSeen) + 1 : named;
  return sheet.lines.slice(place).find((each) => each.is_struck === false) ?? sheet;
}

/**
 * @param {HTMLElement} place It is filled with them.
 * @param {LiveSheet} live @param {Draft} draft @param {() => void} onAnswer
 * @param {HTMLElement} counting It follows the question of faan.
 * @returns {() => void} It shows answers that were not given through these fields.
 */
export function entryFields(place, live, draft, onAnswer, counting) {
  const { entry } = draft;
  const { kinds, players, has_calculator } = live.sheet;
  const asked = html("div", { class: "stack" });
  let showAnswers = () => {};
  let asksWhoIsLiable = false;
  const ask = () => {
    asksWhoIsLiable = Boolean(entry.bringsLiability);
    const { name: kind, fields } = kindOf(live.sheet, entry);
    const { usual, fold, show } = questions(fields, players, entry, onAnswer, ["note"]);
    const note = html("input", { dir: "auto", autocomplete: "off" });
    note.addEventListener("input", () => {
      entry.note = note.value;
      onAnswer();
    });
    fold.append(html("label", { class: "typed" }, say("entry.field.note"), note));
    showAnswers = () => {
      show();
      // To set it again would break off a word that is being composed.
      if (note.value !== (entry.note ?? "")) note.value = entry.note ?? "";
      fold.open ||= Boolean(entry.note);
    };
    showAnswers();
    const hasFaan = has_calculator && fields.some(({ name }) => name === "faan");
    const key = `entry.kind-about.${kind}`;
    const about = hasWords(key) ? html("p", { class: "aside" }, say(key)) : "";
    asked.replaceChildren(about, ...usual, hasFaan ? counting : "", fold);
  };
  const chips = kinds.map((kind) => {
    const { element, input } = chip("radio", "kind", say(kind.words), () => {
      entry.kind = kind.name;
      ask();
      onAnswer();
    });
    input.checked = kind.name === kindOf(live.sheet, entry).name;
    return element;
  });
  const tabs = group(say("sheet-page.kind"), "kinds", chips);
  tabs.querySelector("legend")?.classList.add("visually-hidden");
  ask();
  place.replaceChildren(tabs, asked);
  return () => {
    if (asksWhoIsLiable === Boolean(entry.bringsLiability)) showAnswers();
    else {
      ask();
      const isOpen = asksWhoIsLiable && entry.liable === undefined;
      if (isOpen) asked.querySelector('[data-field="liable"]')?.scrollIntoView();
    }
  };
}
