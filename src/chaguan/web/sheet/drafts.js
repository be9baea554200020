// The entry being written, which is stored in the browser until the server has it or it is dropped.

import { showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { confirmRound, explainReseating, isReseated, isTooEarly } from "./conflicts.js";
import { changeFor, EntryForm } from "./entry-form.js";
import { Resender } from "./resender.js";
import { SEATING, turnsAt } from "./seating.js";
import { storeDraft, storedDrafts } from "./stored-drafts.js";

/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Draft } from "./types.js" */

/** Holds a sheet's one unsaved entry, opens the form on it, and resends it after a failure. */
export class Drafts {
  #wasConnected = true;
  /** @type {EntryForm | undefined} The form that was opened last. */
  #form;
  /** On a refusal it opens the form, which sends the entry once more and shows what is wrong. */
  resender = new Resender(
    () => this.#resend(),
    () => this.draft?.isSent && this.#open(this.draft),
  );

  /** @param {LiveSheet} live @param {(wasSaved: boolean) => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
    this.draft = storedDrafts()[live.id];
    live.watch(() => this.#resendIfReconnected());
  }

  /** Whether there is a draft with no form open on it. */
  get isPending() {
    return this.draft !== undefined && !document.querySelector("dialog.entry[open]");
  }

  #resendIfReconnected() {
    const { isConnected, hasSheet } = this.live;
    const isBack = isConnected && !this.#wasConnected && hasSheet;
    this.#wasConnected = isConnected;
    if (isBack) this.resender.now();
  }

  /** Send the draft in the background, so that the keeper can still read the sheet or alter it. */
  async #resend() {
    const { live, draft } = this;
    if (!draft?.isSent || !live.sheet.may_write) return;
    await live.change(changeFor(live.sheet, draft));
    // An entry that was altered meanwhile stays, and will be offered in place of this one.
    if (draft.isSent) this.discard(draft, true);
  }

  /**
   * Open the form on a new draft, or on the unsaved one if there is one.
   * @param {Omit<Draft, "seen" | "linesSeen">} start
   * @param {boolean} [storesAtOnce] Store it at once, and not only after the first answer.
   */
  async begin(start, storesAtOnce) {
    if (this.draft) {
      this.resume();
      showNotice(say("sheet-page.one-at-a-time"), "reason");
      return;
    }
    const { sheet } = this.live;
    const seen = { seen: sheet.version, linesSeen: sheet.lines.length, players: sheet.players };
    // The entry holds its players, so no later change of seats can give its scores to others.
    const turns = turnsAt(sheet, start);
    const seats = start.entry.kind === SEATING ? turns : { seating: turns.seating };
    const entry = { ...seats, ...start.entry };
    const draft = structuredClone({ ...start, ...seen, entry, roomId: sheet.room?.id });
    if (isTooEarly(sheet) && !(await confirmRound(sheet))) return;
    if (storesAtOnce) this.store(draft);
    this.#open(draft);
  }

  resume() {
    if (this.draft && this.isPending) this.#open(this.draft);
  }

  /** @param {Draft} draft */
  #open(draft) {
    // A draft that was sent may have been saved before the seats changed. Only the server knows.
    if (!draft.isSent && isReseated(this.live.sheet, draft)) {
      this.explainReseating(draft);
      return;
    }
    this.#form = new EntryForm(this.live, this, draft);
    this.#form.open();
  }

  /** @param {Draft} draft */
  async explainReseating(draft) {
    const { sheet } = this.live;
    this.#form?.close();
    this.store(draft);
    this.onChange(false);
    const choice = await explainReseating(sheet, draft, changeFor(sheet, draft).entry);
    if (choice === "drop") this.discard(draft);
  }

  /** Forget this draft, but never a newer one. @param {Draft | undefined} draft */
  discard(draft, wasSaved = false) {
    if (draft === this.#form?.draft) this.#form?.close();
    if (draft === this.draft) this.store(undefined);
    this.onChange(wasSaved);
  }

  /** Store the draft in the browser. @param {Draft | undefined} draft */
  store(draft) {
    this.draft = draft;
    storeDraft(this.live.id, draft);
  }
}
