// The form for one line: its questions, what it would pay, and saving it.

import { isRefusal } from "../api/http.js";
import { paymentList } from "../table/score.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { mistyped, unanswered } from "./answers.js";
import { Counting } from "./calculator.js";
import {
  chooseInClash,
  chooseOnFinished,
  effectOnSettling,
  isAbovePaper,
  isReseated,
} from "./clash.js";
import { changeFor, dealAt, entryFields, kindOf } from "./entry-fields.js";
import { scoreRow } from "./figures.js";
import { isTemporary } from "./resender.js";
import { dealName } from "./wording.js";

/** @import { Choice } from "./clash.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Draft, Field } from "./types.js" */

export class EntryForm {
  #fields = html("div", { class: "stack" });
  #caution = html("p", { class: "caution" });
  #working = html("div", { class: "working" });
  #outcome = html("div", { class: "outcome", role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #button = html("button", { class: "button primary", type: "submit", form: "entry" });
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** What the questions were built from. */
  #declared = "";
  #showAnswers = () => {};
  #previews = 0;
  #isSaving = false;

  /** @param {LiveSheet} live @param {Drafts} drafts @param {Draft} draft */
  constructor(live, drafts, draft) {
    this.live = live;
    this.drafts = drafts;
    this.draft = draft;
    const deal = () => ({
      options: live.sheet.options,
      conditions: dealAt(live.sheet, draft).conditions,
    });
    this.counting = new Counting(draft.entry, deal, {
      onHand: () => this.#answered(),
      onRecount: () => this.#recounted(),
    });
  }

  open() {
    const form = html("form", { id: "entry", novalidate: true }, this.#fields);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    this.#button.textContent = say("sheet-page.save");
    const content = [this.#caution, form, this.#working];
    const footer = [this.#problem, this.#outcome, this.#button];
    this.#dialog = openDialog("entry", this.#title(), content, footer);
    this.#dialog.addEventListener("close", () => this.drafts.onChange(false));
    this.live.watch(() => this.#follow(), this.#dialog);
    const { sheet } = this.live;
    this.#caution.textContent = effectOnSettling(sheet, this.draft);
    this.#caution.hidden = !sheet.is_over && !isAbovePaper(sheet, this.draft);
    this.#follow();
    if (this.draft.isSent) this.#save();
  }

  close() {
    this.#dialog?.close();
  }

  #title() {
    const { line, before } = this.draft;
    const deal = dealName(this.live.sheet, dealAt(this.live.sheet, this.draft).deal);
    if (line) return say("sheet-page.correcting", { deal });
    return before ? say("sheet-page.forgotten", { deal }) : deal;
  }

  /** A push leaves the answers alone, though it may change what they come to. */
  #follow() {
    const { kinds, players } = this.live.sheet;
    const isIdle = !this.#isSaving && !this.draft.isSent;
    if (isReseated(this.live.sheet, this.draft)) {
      if (isIdle && this.#dialog?.open) this.drafts.tellOfReseating(this.draft);
      return;
    }
    const declared = JSON.stringify([kinds, players]);
    if (declared !== this.#declared) {
      const { live, draft, counting } = this;
      const onAnswer = () => this.#answered();
      this.#showAnswers = entryFields(this.#fields, live, draft, onAnswer, counting.element);
      this.#declared = declared;
    }
    if (isIdle) this.#review();
  }

  /** This is no answer of the keeper's, and so begins no draft. */
  #recounted() {
    if (this.drafts.draft === this.draft) this.drafts.keep(this.draft);
    this.#showAnswers();
    if (!this.#isSaving && !this.draft.isSent) this.#review();
  }

  #review() {
    this.#recount();
    this.#preview();
  }

  #recount() {
    const counted = this.counting.follow();
    this.#showAnswers();
    return counted;
  }

  #answered() {
    this.draft.isSent = false;
    this.#review();
    this.drafts.keep(this.draft);
  }

  /** The first question that has no answer or a mistyped one, and the words that say so. */
  #lacking() {
    const { entry } = this.draft;
    const { fields } = kindOf(this.live.sheet, entry);
    const wrong = mistyped(fields, entry);
    const field = wrong ?? unanswered(fields, entry);
    return field && { name: field.name, words: wordsFor(field, wrong?.value) };
  }

  async #preview() {
    const turn = ++this.#previews;
    const lacking = this.#lacking();
    if (lacking) this.#hint(lacking.words);
    else if (!this.live.isConnected) this.#hint(say("sheet-page.no-preview"));
    if (lacking || !this.live.isConnected) return;
    this.#clearWords();
    this.#outcome.ariaBusy = "true";
    try {
      const line = await this.live.preview(changeFor(this.live.sheet, this.draft));
      if (turn !== this.#previews) return;
      const { players } = this.live.sheet;
      this.#tell("", scoreRow(line.scores, players));
      this.#working.append(paymentList(line.payments, players));
    } catch (error) {
      if (turn === this.#previews) this.#tell(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} words */
  #hint(words) {
    this.#tell("", html("p", { class: "aside" }, words));
  }

  /** They were about other answers, and the next may be long in coming. */
  #clearWords() {
    if (!this.#outcome.querySelector(".score-row")) this.#tell("");
  }

  /** @param {string} problem @param {Element | string} outcome */
  #tell(problem, outcome = "") {
    this.#problem.textContent = problem;
    this.#outcome.replaceChildren(outcome);
    this.#outcome.ariaBusy = null;
    this.#working.replaceChildren();
  }

  async #save() {
    if (this.#isSaving) return;
    const lacking = this.#lacking();
    if (lacking) {
      this.#noteSent(false);
      this.#tell(lacking.words);
      this.#fields.querySelector(`[data-field="${lacking.name}"]`)?.scrollIntoView();
      return;
    }
    this.#previews++;
    this.#clearWords();
    this.#setSaving(true);
    try {
      await this.#sendUntilSettled();
    } catch (error) {
      this.#noteSent(isTemporary(error));
      if (this.draft.isSent) this.drafts.resender.later();
      const kept = this.draft.isSent ? ` ${say("sheet-page.unsent")}` : "";
      const { message } = /** @type {Error} */ (error);
      this.#tell(
        (isRefusal(error, "page.unreachable") ? say("sheet-page.no-answer") : message) + kept,
      );
    } finally {
      this.#setSaving(false);
    }
  }

  /** @returns {Promise<void>} */
  async #sendUntilSettled() {
    const { live, draft } = this;
    const change = changeFor(live.sheet, draft);
    this.#noteSent(true);
    try {
      await live.change(change);
      this.drafts.letGo(draft, true);
    } catch (error) {
      if (!isRefusal(error, "sheet.clash", "sheet.finished")) throw error;
      this.#noteSent(false);
      await live.catchUp();
      if (isReseated(live.sheet, draft)) {
        this.drafts.tellOfReseating(draft);
        return;
      }
      const choose = error.code === "sheet.clash" ? chooseInClash : chooseOnFinished;
      await this.#actOn(await choose(live.sheet, draft, change.entry));
    }
  }

  /** @param {Choice} choice */
  async #actOn(choice) {
    const { live, draft } = this;
    if (choice === null) return this.#preview();
    if (choice === "drop") return this.drafts.letGo(draft);
    const { playsOn, ...mended } = choice;
    if (playsOn) await live.change({ do: "reopen", seen: live.sheet.version });
    Object.assign(draft, mended);
    // In its new place, a counted hand may have other winds. The keeper should see that.
    const { faan } = draft.entry;
    await this.#recount();
    return draft.entry.faan === faan ? this.#sendUntilSettled() : this.#answered();
  }

  /** @param {boolean} isSent */
  #noteSent(isSent) {
    this.draft.isSent = isSent;
    // The form may have been closed, and its draft dropped, while an answer was awaited.
    if (this.#dialog?.open || this.drafts.draft === this.draft) this.drafts.keep(this.draft);
  }

  /** @param {boolean} isSaving An answer that changed while it was being sent would be lost. */
  #setSaving(isSaving) {
    this.#isSaving = isSaving;
    this.#fields.inert = isSaving;
    this.#button.textContent = say(isSaving ? "sheet-page.saving" : "sheet-page.save");
  }
}

/** @param {Field} field @param {number | string} [mistypedValue] Unset if it has no answer. */
function wordsFor(field, mistypedValue) {
  if (mistypedValue === undefined) {
    const isLiability = field.name === "liable";
    return say(isLiability ? "sheet-page.who-is-liable" : "error.entry.missing", field);
  }
  const values = { ...field, label: say(`entry.field.${field.name}`), value: mistypedValue };
  const isText = typeof mistypedValue === "string";
  return say(isText ? "club.number.unreadable" : "club.number.out-of-range", values);
}
