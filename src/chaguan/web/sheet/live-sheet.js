// The sheet as the server last showed it, and the calls that change it.

import { fetchJson } from "../api/http.js";
import { LiveSocket } from "../api/socket.js";
import { keyTo, remember, takeKey } from "../club/keys.js";
import { say } from "../words.js";

/** @import { Refusal } from "../api/http.js" */
/** @import { Draft, Reckoned, Sheet } from "./types.js" */

/** @param {Sheet} sheet Whether it has a line that is not struck. */
export function hasEntries({ lines }) {
  return lines.some(({ is_struck }) => !is_struck);
}

export class LiveSheet {
  /** @type {Sheet | undefined} */
  #sheet;
  #news = new EventTarget();
  isConnected = true;
  /** Why a link that should let one write does not. */
  keyTrouble = "";

  /** @param {(why: Refusal) => void} onGone */
  constructor(onGone) {
    const { id, token, isCut } = takeKey("sheet");
    this.id = id;
    this.address = `/club/sheets/${id}`;
    this.path = `${this.address}/live`;
    this.organisersKey = keyTo("tournament", id.split("-")[0]);
    const keys = new Set([token, keyTo("sheet", id), this.organisersKey]);
    /** The first is in use. The others are tried if it is refused. */
    this.keys = [...keys].filter((key) => key !== null);
    if (isCut) this.keyTrouble = say("sheet-page.cut-key");
    this.line = new LiveSocket(this, {
      onPush: (sheet, isFirst) => {
        this.isConnected = true;
        this.#take(sheet, isFirst);
      },
      onDrop: () => {
        this.isConnected = false;
        this.#news.dispatchEvent(new Event("change"));
      },
      onGone: (why) => (why.code === "sheet.bad-key" ? this.#tryNextKey(why) : onGone(why)),
    });
  }

  /** @returns {string | null} */
  get token() {
    return this.keys[0] ?? null;
  }

  get hasSheet() {
    return this.#sheet !== undefined;
  }

  get sheet() {
    if (!this.#sheet) throw new Error("The sheet has not come yet");
    return this.#sheet;
  }

  /** @param {() => void} listener @param {HTMLDialogElement} [dialog] Until this closes. */
  watch(listener, dialog) {
    this.#news.addEventListener("change", listener);
    dialog?.addEventListener("close", () => this.#news.removeEventListener("change", listener));
  }

  /** @param {{do: string, seen: number} & Record<string, unknown>} body */
  async change(body, token = this.token) {
    this.#take(await fetchJson(`${this.address}/changes`, { body, token }));
  }

  /** After a clash, the other keeper's change may not have been pushed yet. */
  async catchUp() {
    this.#take(await fetchJson(this.address, { token: this.token }));
  }

  /** @param {Pick<Draft, "entry" | "line" | "before">} change @returns {Promise<Reckoned>} */
  preview({ entry, line, before }) {
    return fetchJson(`${this.address}/preview`, { body: { entry, line, before } });
  }

  /** @param {Sheet} sheet @param {boolean} [isFirst] A restored database may have gone back. */
  #take(sheet, isFirst) {
    // An answer and a push can overtake each other.
    if (!isFirst && this.#sheet && sheet.version < this.#sheet.version) return;
    this.#sheet = sheet;
    const { game, options, players, has_calculator, is_over } = sheet;
    const title = sheet.title || sheet.tournament?.title;
    const key = sheet.may_write && { token: this.token };
    remember("sheet", this.id, { game, options, players, has_calculator, is_over, title, ...key });
    this.#news.dispatchEvent(new Event("change"));
  }

  /** @param {Refusal} why With no key left, one can still follow. */
  #tryNextKey(why) {
    const refused = this.keys.shift();
    if (refused === keyTo("sheet", this.id)) remember("sheet", this.id, { token: null });
    this.keyTrouble = why.message;
    this.line.connect();
  }
}
