// The form for one line of a sheet: its questions, a preview of what it pays, and saving it.

import { isRefusal } from "../api/http.js";
import { paymentList } from "../table/score.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { hasWords, say } from "../words.js";
import { mistyped, unanswered, valuesOf } from "./answers.js";
import * as conflicts from "./conflicts.js";
import { dealName, scoreRow } from "./format.js";
import { chip, group, questions } from "./questions.js";
import { isTemporary } from "./resender.js";
import { changeOfSeatsFields, whoPlayedFold } from "./seat-fields.js";
import { hasSparePlayers, namesOf, reseatAnswers, SEATING, seatingOf } from "./seating.js";

/** @import { Choice } from "./conflicts.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Conditions, Draft, Entry, Field, Sheet, Turns } from "./types.js" */
/**
 * @typedef {object} DraftOwner What the form needs of `Drafts`.
 * @property {Draft | undefined} draft
 * @property {{later: () => void}} resender
 * @property {(draft: Draft) => void} store
 * @property {(draft: Draft, wasSaved?: boolean) => void} discard
 * @property {(draft: Draft) => void} explainReseating
 * @property {(wasSaved: boolean) => void} onChange
 */

/** The dialog in which one draft is answered, previewed and saved. */
export class EntryForm {
  #fields = html("div", { class: "stack" });
  #caution = html("p", { class: "caution" });
  #payments = html("div");
  #outcome = html("div", { class: "outcome", role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #button = html("button", { class: "button primary", type: "submit", form: "entry" });
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** The kinds and players that the questions were built from, as JSON. */
  #declared = "";
  #showAnswers = () => {};
  #previews = 0;
  #isSaving = false;

  /** @param {LiveSheet} live @param {DraftOwner} drafts @param {Draft} draft */
  constructor(live, drafts, draft) {
    this.live = live;
    this.drafts = drafts;
    this.draft = draft;
    const deal = () => ({
      options: live.sheet.options,
      conditions: dealAt(live.sheet, draft).conditions,
    });
    this.counter = live.sheet.calculator?.createCounter(draft.entry, deal, {
      onHand: () => this.#onAnswer(),
      onRecount: () => this.#onRecount(),
    });
  }

  open() {
    const form = html("form", { id: "entry", novalidate: true }, this.#fields);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    this.#button.textContent = say("sheet-page.save");
    const content = [this.#caution, form, this.#payments];
    const footer = [this.#problem, this.#outcome, this.#button];
    this.#dialog = openDialog("entry", this.#title(), content, footer);
    this.#dialog.addEventListener("close", () => this.drafts.onChange(false));
    this.live.watch(() => this.#onSheetChange(), this.#dialog);
    const { sheet } = this.live;
    this.#caution.textContent = conflicts.effectOnSettling(sheet, this.draft);
    this.#caution.hidden = !sheet.is_over && !conflicts.isAbovePaper(sheet, this.draft);
    this.#onSheetChange();
    if (this.draft.isSent) this.#save();
  }

  close() {
    this.#dialog?.close();
  }

  #title() {
    const { line, before, entry } = this.draft;
    if (entry.kind === SEATING) return say("sheet-seats.change");
    const deal = dealName(this.live.sheet, dealAt(this.live.sheet, this.draft).deal);
    if (line) return say("sheet-page.correcting", { deal });
    return before ? say("sheet-page.forgotten", { deal }) : deal;
  }

  /** Catch up with the sheet. The answers stay, though what they pay may change. */
  #onSheetChange() {
    const { kinds, players } = this.live.sheet;
    const isIdle = !this.#isSaving && !this.draft.isSent;
    if (conflicts.isReseated(this.live.sheet, this.draft)) {
      if (isIdle && this.#dialog?.open) this.drafts.explainReseating(this.draft);
      return;
    }
    const declared = JSON.stringify([kinds, players]);
    if (declared !== this.#declared) {
      this.#drawFields();
      this.#declared = declared;
    }
    if (isIdle) this.#refresh();
  }

  #drawFields() {
    const { live, draft, counter } = this;
    const onAnswer = () => this.#onAnswer();
    if (draft.entry.kind !== SEATING) {
      this.#showAnswers = entryFields(this.#fields, live, draft, onAnswer, counter?.element);
      return;
    }
    const { conditions } = dealAt(live.sheet, draft);
    const turns = /** @type {Turns} */ (draft.entry);
    this.#fields.replaceChildren(...changeOfSeatsFields(live.sheet, conditions, turns, onAnswer));
  }

  /** Show a recount's result. It is not the keeper's answer, and so stores no new draft. */
  #onRecount() {
    if (this.drafts.draft === this.draft) this.drafts.store(this.draft);
    this.#showAnswers();
    if (!this.#isSaving && !this.draft.isSent) this.#refresh();
  }

  #refresh() {
    this.#recount();
    this.#preview();
  }

  #recount() {
    const counted = this.counter?.update();
    this.#showAnswers();
    return counted;
  }

  #onAnswer() {
    this.draft.isSent = false;
    this.#refresh();
    this.drafts.store(this.draft);
  }

  /** Find the first question with a missing or mistyped answer, and the message for it. */
  #firstProblem() {
    const { entry } = this.draft;
    const { fields } = kindOf(this.live.sheet, entry);
    const wrong = mistyped(fields, entry);
    const field = wrong ?? unanswered(fields, entry);
    const required = this.live.sheet.calculator?.requiredField(entry);
    if (required && !wrong && field?.name === required.name) return required;
    return field && { name: field.name, words: messageFor(field, wrong?.value) };
  }

  /** Show what the answers would pay, or what is still missing. */
  async #preview() {
    const request = ++this.#previews;
    if (this.draft.entry.kind === SEATING) return this.#showOutcome("");
    const problem = this.#firstProblem();
    if (problem || !this.live.isConnected) {
      const words = problem?.words ?? say("sheet-page.no-preview");
      return this.#showOutcome("", html("p", { class: "aside" }, words));
    }
    this.#clearMessage();
    this.#outcome.ariaBusy = "true";
    try {
      const line = await this.live.preview(changeFor(this.live.sheet, this.draft));
      if (request !== this.#previews) return;
      const { sheet } = this.live;
      this.#showOutcome("", scoreRow(sheet, line));
      this.#payments.append(paymentList(line.payments, namesOf(sheet, line.seating)));
    } catch (error) {
      if (request === this.#previews) this.#showOutcome(/** @type {Error} */ (error).message);
    }
  }

  /** Remove a message about earlier answers, since the next one may be slow to come. */
  #clearMessage() {
    if (!this.#outcome.querySelector(".score-row")) this.#showOutcome("");
  }

  /** @param {string} problem @param {Element | string} outcome */
  #showOutcome(problem, outcome = "") {
    this.#problem.textContent = problem;
    this.#outcome.replaceChildren(outcome);
    this.#outcome.ariaBusy = null;
    this.#payments.replaceChildren();
  }

  async #save() {
    if (this.#isSaving) return;
    const problem = this.#firstProblem();
    if (problem) {
      this.#setSent(false);
      this.#showOutcome(problem.words);
      this.#fields.querySelector(`[data-field="${problem.name}"]`)?.scrollIntoView();
      return;
    }
    this.#previews++;
    this.#clearMessage();
    this.#setSaving(true);
    try {
      await this.#send();
    } catch (error) {
      this.#setSent(isTemporary(error));
      if (this.draft.isSent) this.drafts.resender.later();
      const kept = this.draft.isSent ? ` ${say("sheet-page.unsent")}` : "";
      const { message } = /** @type {Error} */ (error);
      this.#showOutcome(
        (isRefusal(error, "page.unreachable") ? say("sheet-page.no-answer") : message) + kept,
      );
    } finally {
      this.#setSaving(false);
    }
  }

  /** Send the draft, and ask the keeper about each conflict. @returns {Promise<void>} */
  async #send() {
    const { live, draft } = this;
    const change = changeFor(live.sheet, draft);
    this.#setSent(true);
    try {
      await live.change(change);
      this.drafts.discard(draft, true);
    } catch (error) {
      if (!isRefusal(error, "sheet.clash", "sheet.finished")) throw error;
      this.#setSent(false);
      await live.catchUp();
      if (conflicts.isReseated(live.sheet, draft)) {
        this.drafts.explainReseating(draft);
        return;
      }
      const choose =
        error.code === "sheet.clash" ? conflicts.resolveConflict : conflicts.resolveFinished;
      await this.#applyChoice(await choose(live.sheet, draft, change.entry));
    }
  }

  /** @param {Choice} choice */
  async #applyChoice(choice) {
    const { live, draft } = this;
    if (choice === null) return this.#preview();
    if (choice === "drop") return this.drafts.discard(draft);
    const { playsOn, seating, ...changes } = choice;
    if (playsOn) await live.change({ do: "reopen", seen: live.sheet.version });
    Object.assign(draft, changes);
    reseat(live.sheet, draft.entry, seating ?? seatingOf(live.sheet, draft.entry));
    if (seating) {
      this.#drawFields();
      return this.#onAnswer();
    }
    // In its new place a counted hand may be worth something else. The keeper should see that.
    const calculated = () => live.sheet.calculator && draft.entry[live.sheet.calculator.FIELD];
    const before = calculated();
    await this.#recount();
    return calculated() === before ? this.#send() : this.#onAnswer();
  }

  /** @param {boolean} isSent */
  #setSent(isSent) {
    this.draft.isSent = isSent;
    // The form may have been closed, and its draft dropped, while an answer was awaited.
    if (this.#dialog?.open || this.drafts.draft === this.draft) this.drafts.store(this.draft);
  }

  /** Lock the fields while saving, or a change would be lost. @param {boolean} isSaving */
  #setSaving(isSaving) {
    this.#isSaving = isSaving;
    this.#fields.inert = isSaving;
    this.#button.textContent = say(isSaving ? "sheet-page.saving" : "sheet-page.save");
  }
}

/** @param {Field} field @param {number | string} [mistypedValue] Unset if it has no answer. */
function messageFor(field, mistypedValue) {
  if (mistypedValue === undefined) return say("error.entry.missing", field);
  const values = { ...field, label: say(`entry.field.${field.name}`), value: mistypedValue };
  const isText = typeof mistypedValue === "string";
  return say(isText ? "club.number.unreadable" : "club.number.out-of-range", values);
}

/**
 * Return an entry's kind. A rare field that its counted hand requires is asked as a usual one.
 * @param {Sheet} sheet @param {Entry} entry
 */
function kindOf({ kinds, calculator }, entry) {
  if (entry.kind === SEATING) return { name: SEATING, fields: [] };
  const kind = kinds.find(({ name }) => name === entry.kind) ?? kinds[0];
  const required = calculator?.requiredField(entry)?.name;
  const fields = kind.fields.map((field) =>
    field.name === required ? { ...field, is_rare: false } : field,
  );
  return { ...kind, fields };
}

/**
 * Give an entry another seating. That includes its answers for other kinds, which the form keeps.
 * @param {Sheet} sheet @param {Entry} entry @param {number[]} seating
 */
function reseat(sheet, entry, seating) {
  const fields = sheet.kinds.flatMap((kind) => kind.fields);
  const byName = new Map(fields.map((field) => [field.name, field]));
  reseatAnswers([...byName.values()], entry, seatingOf(sheet, entry), seating);
}

/** Return the request that saves a draft. @param {Sheet} sheet @param {Draft} draft */
export function changeFor(sheet, { entry, seen, line, before, isForFinished }) {
  const { name, fields } = kindOf(sheet, entry);
  const { seating, waiting, rotation } = entry;
  const values = name === SEATING ? { waiting, rotation } : valuesOf(fields, entry);
  const counted = sheet.calculator && sheet.calculator.FIELD in values ? entry.counted : undefined;
  const adding = isForFinished ? "add-to-finished" : "add";
  const written = { kind: name, ...values, counted, seating, note: entry.note ?? "" };
  return { do: line ? "correct" : adding, seen, line, before, entry: written };
}

/**
 * Return the deal that a draft belongs to, with its conditions.
 * @param {Sheet} sheet @param {Draft} draft @returns {{deal: number, conditions: Conditions}}
 */
function dealAt(sheet, { line, before, linesSeen }) {
  const named = sheet.lines.findIndex(({ id }) => id === (line ?? before));
  // A line that another keeper has added since may well be this same deal.
  const place = named < 0 ? sheet.lines.findLastIndex(({ id }) => id <= linesSeen) + 1 : named;
  return sheet.lines.slice(place).find((each) => each.is_struck === false) ?? sheet;
}

/**
 * Fill `place` with an entry's fields: its kind, that kind's questions, and a note.
 * @param {HTMLElement} place @param {LiveSheet} live @param {Draft} draft
 * @param {() => void} onAnswer
 * @param {HTMLElement} [counter] The calculator's part of the form, shown under the questions.
 * @returns {() => void} A function that shows answers that were changed from outside these fields.
 */
function entryFields(place, live, draft, onAnswer, counter) {
  const { entry } = draft;
  const { kinds, players, has_calculator, calculator } = live.sheet;
  const asked = html("div", { class: "stack" });
  const seating = () => seatingOf(live.sheet, entry);
  const { conditions } = dealAt(live.sheet, draft);
  const whoPlayed = whoPlayedFold(live.sheet, conditions, seating, (chosen) => {
    reseat(live.sheet, entry, chosen);
    drawQuestions();
    onAnswer();
  });
  let showAnswers = () => {};
  const requiredNow = () => calculator?.requiredField(entry)?.name;
  let required = requiredNow();
  const drawQuestions = () => {
    required = requiredNow();
    const { name: kind, fields } = kindOf(live.sheet, entry);
    const isForEverybody = fields.some(({ type }) => type === "scores");
    const names = isForEverybody ? players : namesOf(live.sheet, seating());
    const { usual, fold, show } = questions(fields, names, entry, onAnswer, ["note"]);
    const note = html("input", { dir: "auto", autocomplete: "off" });
    note.addEventListener("input", () => {
      entry.note = note.value;
      onAnswer();
    });
    fold.append(html("label", { class: "text-field" }, say("entry.field.note"), note));
    showAnswers = () => {
      show();
      // Setting it again would interrupt a word that is being composed.
      if (note.value !== (entry.note ?? "")) note.value = entry.note ?? "";
      fold.open ||= Boolean(entry.note);
    };
    showAnswers();
    whoPlayed.show();
    const canCount = has_calculator && fields.some(({ name }) => name === calculator?.FIELD);
    const key = `entry.kind-about.${kind}`;
    const about = hasWords(key) ? html("p", { class: "aside" }, say(key)) : "";
    asked.replaceChildren(about, ...usual, (canCount && counter) || "", fold);
  };
  const chips = kinds.map((kind) => {
    const { element, input } = chip("radio", "kind", say(kind.words), () => {
      entry.kind = kind.name;
      drawQuestions();
      onAnswer();
    });
    input.checked = kind.name === kindOf(live.sheet, entry).name;
    return { element };
  });
  const tabs = group(say("sheet-page.kind"), "kinds", chips);
  tabs.querySelector("legend")?.classList.add("visually-hidden");
  drawQuestions();
  place.replaceChildren(tabs, asked, hasSparePlayers(live.sheet) ? whoPlayed.element : "");
  return () => {
    if (required === requiredNow()) showAnswers();
    else {
      drawQuestions();
      const isUnanswered = required && entry[required] === undefined;
      if (isUnanswered) asked.querySelector(`[data-field="${required}"]`)?.scrollIntoView();
    }
  };
}
