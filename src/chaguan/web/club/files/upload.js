// A file or pasted text, the choices made about it, and the server's preview of both.

import { fetchJson, readPickedFile } from "../../api/http.js";
import { language } from "../../words.js";

/**
 * These three types mirror the server's preview.
 * @typedef {Record<string, any>} Choices
 * @typedef {object} Row
 * @property {string} key
 * @property {number} number
 * @property {string[]} cells
 * @property {boolean | null} is_ticked Null for a row that has no tick.
 * @property {string} doubt A warning about the row, or "".
 * @typedef {object} Preview
 * @property {Row[]} rows
 * @property {Record<string, {chosen: string, labels: Record<string, string>}>} menus
 * @property {boolean} is_transposed
 * @property {string[]} roles
 * @property {Record<string, {players: string[], totals: number[]}>} outcomes
 * @property {string | null} reading The key of the chosen outcome.
 * @property {string | null} game
 * @property {string[]} remarks
 * @property {string} problem
 */

const TYPING_PAUSE_MS = 300;
const TIMEOUT_MS = 60_000;

/** Keeps the server's preview up to date with the content and the choices. */
export class Upload {
  /** @type {Choices} */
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
  #token;

  /**
   * @param {string} path
   * @param {(shown: Preview | Error | null) => void} onShown Gets null if there is no content.
   * @param {() => string | null} [token]
   */
  constructor(path, onShown, token) {
    this.#path = path;
    this.#onShown = onShown;
    this.#token = token;
  }

  get content() {
    return this.#content;
  }

  /**
   * Start again with new content, which drops the earlier choices.
   * @param {Blob | undefined} content @param {Choices} choices @param {boolean} [isTyping]
   */
  replace(content, choices, isTyping) {
    this.#content = content;
    this.#bytes = undefined;
    this.choices = {};
    this.choose(choices, isTyping);
  }

  /** @param {Choices} choices @param {boolean} [isTyping] Wait a moment for the next letter. */
  choose(choices, isTyping) {
    this.choices = { ...this.choices, ...choices };
    this.#changes += 1;
    this.#pause = isTyping ? TYPING_PAUSE_MS : 0;
    this.pending ??= this.#catchUp();
  }

  /**
   * @param {Record<string, string>} [query] @param {string} [key] An Idempotency-Key.
   * @param {Choices} [more] Sent with the choices, this once.
   */
  async send(query, key, more) {
    const choices = new Blob([JSON.stringify({ ...this.choices, ...more })]);
    this.#bytes ??= readPickedFile(this.#content ?? new Blob(), "files.too-large");
    const file = await new Blob([choices, await this.#bytes]).arrayBuffer();
    const search = new URLSearchParams({ ...query, language, choices_size: `${choices.size}` });
    if (this.#content instanceof File) search.set("name", this.#content.name);
    const token = this.#token?.();
    return fetchJson(`${this.#path}?${search}`, { file, key, token, patience: TIMEOUT_MS });
  }

  /** Fetch previews, one at a time, until one is for the latest choices. Show only that one. */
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
