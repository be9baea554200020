// A file or pasted text, the choices that are made about it, and the server's preview of both.

import { fetchJson, readPickedFile } from "../../api/http.js";
import { language } from "../../words.js";

/**
 * These three are as club/files/preview.py has them.
 * @typedef {Record<string, any>} BarContent
 * @typedef {object} Row
 * @property {string} key
 * @property {number} number
 * @property {string[]} cells
 * @property {boolean | null} is_ticked Null for a row that has no tick.
 * @property {string} doubt
 * @typedef {object} Preview
 * @property {Row[]} rows
 * @property {Record<string, {chosen: string, labels: Record<string, string>}>} menus
 * @property {boolean} is_transposed
 * @property {string[]} roles
 * @property {Record<string, {players: string[], totals: number[]}>} outcomes
 * @property {string | null} reading
 * @property {string | null} game
 * @property {string[]} remarks
 * @property {string} problem
 */

const TYPING_PAUSE_MS = 300;
const PATIENCE_MS = 60_000;

export class Upload {
  /** @type {BarContent} */
  choices = {};
  /** @type {Promise<void> | undefined} Set until the preview has caught up with every change. */
  pending;
  /** @type {Blob | undefined} */
  #content;
  /** @type {Promise<ArrayBuffer> | undefined} Kept, since a file may change once it is shown. */
  #bytes;
  #changes = 0;
  #pause = 0;
  #path;
  #onShown;

  /**
   * @param {string} path
   * @param {(shown: Preview | Error | null) => void} onShown It gets null when there is no content.
   */
  constructor(path, onShown) {
    this.#path = path;
    this.#onShown = onShown;
  }

  /** @param {Blob | undefined} content @param {BarContent} choices @param {boolean} [isTyping] */
  replace(content, choices, isTyping) {
    this.#content = content;
    this.#bytes = undefined;
    this.choices = {};
    this.choose(choices, isTyping);
  }

  /** @param {BarContent} choices @param {boolean} [isTyping] Wait a moment for the next letter. */
  choose(choices, isTyping) {
    this.choices = { ...this.choices, ...choices };
    this.#changes += 1;
    this.#pause = isTyping ? TYPING_PAUSE_MS : 0;
    this.pending ??= this.#catchUp();
  }

  /** @param {Record<string, string>} [query] @param {string} [key] An Idempotency-Key. */
  async send(query, key) {
    const choices = new Blob([JSON.stringify(this.choices)]);
    this.#bytes ??= readPickedFile(this.#content ?? new Blob(), "files.too-large");
    const file = await new Blob([choices, await this.#bytes]).arrayBuffer();
    const search = new URLSearchParams({ ...query, language, choices_size: `${choices.size}` });
    return fetchJson(`${this.#path}?${search}`, { file, key, patience: PATIENCE_MS });
  }

  /** One request goes at a time, and an answer about earlier choices is never shown. */
  async #catchUp() {
    let shown = null;
    for (let seen = -1; seen !== this.#changes; ) {
      seen = this.#changes;
      await new Promise((resolve) => setTimeout(resolve, this.#pause));
      if (seen !== this.#changes) continue;
      shown = this.#content ? await this.send().catch((error) => error) : null;
    }
    this.pending = undefined;
    this.#onShown(shown);
  }
}
