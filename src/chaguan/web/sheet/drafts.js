// The entry that is being written. It is kept in the browser until the server has it, or the keeper
// drops it.

import { loadSetting, saveSetting } from "../storage.js";
import { showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { isReseated, tellOfReseating } from "./clash.js";
import { changeFor } from "./entry-fields.js";
import { EntryForm } from "./entry-form.js";
import { Resender } from "./resender.js";
import { confirmRound, isTooEarly } from "./wrong-round.js";

/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Draft } from "./types.js" */

const DRAFTS = "sheet-drafts";

/** @returns {Record<string, Draft | undefined>} By the sheet's id. */
function stored() {
  return loadSetting(DRAFTS, {});
}

export class Drafts {
  #wasConnected = true;
  /** @type {EntryForm | undefined} The latest to be opened. */
  #form;
  /** A refusal needs the form, which sends the entry once more and shows what is wrong. */
  resender = new Resender(
    () => this.#resend(),
    () => this.draft?.isSent && this.#open(this.draft),
  );

  /** @param {LiveSheet} live @param {(wasSaved: boolean) => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
    this.draft = stored()[live.id];
    live.watch(() => this.#sendIfTheLineIsBack());
  }

  /** Whether it is waiting, with no form open on it. */
  get isSetAside() {
    return this.draft !== undefined && !document.querySelector("dialog.entry[open]");
  }

  #sendIfTheLineIsBack() {
    const { isConnected, hasSheet } = this.live;
    const isBack = isConnected && !this.#wasConnected && hasSheet;
    this.#wasConnected = isConnected;
    if (isBack) this.resender.now();
  }

  /** It goes in the background, so that the keeper can still read the sheet or alter the entry. */
  async #resend() {
    const { live, draft } = this;
    if (!draft?.isSent || !live.sheet.may_write) return;
    await live.change(changeFor(live.sheet, draft));
    // An entry that was altered meanwhile stays, and will be offered in place of this one.
    if (draft.isSent) this.letGo(draft, true);
  }

  /**
   * @param {Omit<Draft, "seen" | "linesSeen">} start
   * @param {boolean} [isWorthKeeping] Before any answer.
   */
  async begin(start, isWorthKeeping) {
    if (this.draft) {
      this.resume();
      showNotice(say("sheet-page.one-at-a-time"), "reason");
      return;
    }
    const { sheet } = this.live;
    const seen = { seen: sheet.version, linesSeen: sheet.lines.length, players: sheet.players };
    const draft = { ...structuredClone(start), ...seen };
    if (isTooEarly(sheet) && !(await confirmRound(sheet))) return;
    if (isWorthKeeping) this.keep(draft);
    this.#open(draft);
  }

  resume() {
    if (this.draft && this.isSetAside) this.#open(this.draft);
  }

  /** @param {Draft} draft */
  #open(draft) {
    // One that was sent may have been saved before the seats changed. Only the server knows.
    if (!draft.isSent && isReseated(this.live.sheet, draft)) {
      this.tellOfReseating(draft);
      return;
    }
    this.#form = new EntryForm(this.live, this, draft);
    this.#form.open();
  }

  /** @param {Draft} draft */
  async tellOfReseating(draft) {
    const { sheet } = this.live;
    this.#form?.close();
    this.keep(draft);
    this.onChange(false);
    const choice = await tellOfReseating(sheet, draft, changeFor(sheet, draft).entry);
    if (choice === "drop") this.letGo(draft);
  }

  /** @param {Draft | undefined} draft A late answer must not take away a newer one. */
  letGo(draft, wasSaved = false) {
    if (draft === this.#form?.draft) this.#form?.close();
    if (draft === this.draft) this.keep(undefined);
    this.onChange(wasSaved);
  }

  /** @param {Draft | undefined} draft */
  keep(draft) {
    this.draft = draft;
    saveSetting(DRAFTS, { ...stored(), [this.live.id]: draft });
  }
}
