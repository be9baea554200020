// One player's sitting at a table: what the server last said, and what they are about to answer.

import { call, Refusal } from "./api.js";

/** @import { Table } from "./types.js" */

export class Sitting {
  /** @type {Table | undefined} */
  table;
  /** @type {unknown} What the player has picked for this prompt, and not yet confirmed. */
  choice;
  connected = false;
  /** @type {number | undefined} The prompt whose answer is on its way. */
  #answered;

  /** @param {string} id @param {string | null} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** The id of the prompt that is open to an answer, if any is. */
  get openPrompt() {
    const prompt = this.table?.prompt?.id;
    return this.connected && prompt !== this.#answered ? prompt : undefined;
  }

  /** @param {Table} table */
  receive(table) {
    if (table.prompt?.id !== this.table?.prompt?.id) this.choice = undefined;
    this.table = table;
    this.connected = true;
  }

  /** @param {string} action */
  async answer(action) {
    const prompt = this.openPrompt;
    this.#answered = prompt;
    try {
      await this.#post("actions", { prompt, action });
    } catch (error) {
      this.#answered = undefined;
      throw error;
    }
  }

  /** @param {string} action Throws the reason, if it cannot be played. */
  async check(action) {
    if (this.token) await this.#post("check", { action });
  }

  /** With nothing to take back, the server is still asked, for it has the reason. */
  async takeBack() {
    await this.#post("take-back", { prompt: this.table?.take_back ?? 0 });
  }

  /** @param {string} route @param {object} body */
  async #post(route, body) {
    try {
      await call(`/tables/${this.id}/${route}`, { token: this.token, body });
    } catch (error) {
      // The socket is about to bring whatever made the prompt stale.
      if (!(error instanceof Refusal && error.code === "server.stale-prompt")) throw error;
    }
  }
}
