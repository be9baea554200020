// Whether this browser organises a tournament, by a key or as a room's member, and the calls that
// need that.

import { fetchJson, isRefusal, randomKey } from "../api/http.js";
import { isWithdrawal, renewKey, replacementOf } from "../club/keys.js";
import { recordVisit, storedKey } from "../club/visited.js";
import { html } from "../ui/dom.js";
import { closeDialogs, showError, topDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { SEATING_MS } from "./live-tournament.js";

/** @import { LiveTournament } from "./live-tournament.js" */

/** @typedef {{token: string | null, isCut: boolean}} Link The key in the page's address. */

const RETRY_MS = 3000;

/** A key can stop and a room's roles can change, so ask `isActive` each time the page is drawn. */
export class Organiser {
  /** @type {string | null} A key that the server has accepted. In a room there is none. */
  token = null;
  #keyProblem = html("p", { class: "caution key-problem unprinted", role: "alert" });

  /** @param {LiveTournament} live @param {Link} link */
  static async start(live, link) {
    const organiser = new Organiser(live);
    if (!live.tournament.room) await organiser.#findKey(link.token);
    if (link.isCut && !organiser.isActive) showError(say("tournament.cut-key"));
    live.hasPriority ||= organiser.isActive;
    return organiser;
  }

  /** @param {LiveTournament} live */
  constructor(live) {
    this.live = live;
    live.onWithdrawn = () => this.#onWithdrawn();
  }

  get isActive() {
    return this.token !== null || this.live.tournament.may_organise;
  }

  /** Fetch the tables' keys, by round and table. In a room they have none. */
  async tableKeys() {
    return this.live.tournament.room ? null : this.#fetchKeys(this.token);
  }

  /** @param {object} body */
  async edit(body) {
    const request = { body, token: this.token, patience: SEATING_MS };
    this.live.update(await fetchJson(`${this.live.path}/edits`, request));
  }

  /** Withdraw the organiser's key, and every table's with it, and go on with the new one. */
  async renewKey() {
    const { live, token: old } = this;
    if (!old) return;
    live.socket.stop();
    try {
      this.token = await renewKey("tournament", live.id, old);
    } finally {
      live.followWith(this.token);
    }
  }

  /** Withdraw one table's key. @param {string} sheetId */
  async renewTableKey(sheetId) {
    const request = { body: {}, token: this.token, key: randomKey() };
    await fetchJson(`/club/sheets/${sheetId}/key`, request);
  }

  /** @param {string | null} token @returns {Promise<string[][]>} */
  async #fetchKeys(token) {
    return (await fetchJson(`${this.live.path}/keys`, { token })).keys;
  }

  /**
   * Try a key and then the stored one, so that a wrong link does not lose the right key.
   * @param {string | null} first
   */
  async #findKey(first) {
    const { id } = this.live;
    // A set's loop also visits what is added on the way.
    const keys = new Set([first, storedKey("tournament", id)]);
    for (const key of keys) {
      if (!key) continue;
      try {
        await this.#fetchKeys(key);
        recordVisit("tournament", id, { token: key });
        this.token = key;
        this.#keyProblem.remove();
        this.live.followWith(key);
        return;
      } catch (error) {
        const isWrong = isRefusal(error, "tournament.bad-key");
        if (!isWrong && !isWithdrawal(error)) throw error;
        if (!isWrong) keys.add(await replacementOf("tournament", id, key));
        if (key === storedKey("tournament", id)) recordVisit("tournament", id, { token: null });
        if (isWrong) showError(error);
        else this.#keyProblem.textContent = /** @type {Error} */ (error).message;
      }
    }
    this.token = null;
    if (this.#keyProblem.textContent) this.live.warning.after(this.#keyProblem);
  }

  async #onWithdrawn() {
    try {
      await this.#findKey(this.token);
    } catch {
      // The new key may still be had, so the old one is kept until the server answers.
      this.live.warning.replaceChildren(say("page.reconnecting"));
      setTimeout(() => this.live.socket.connect(), RETRY_MS);
      return;
    }
    if (!this.token) {
      // A form stays open, so that what was typed in it can still be read.
      closeDialogs(".share-link");
      if (topDialog()) showError(this.#keyProblem.textContent);
      this.live.followWith(null);
    }
    this.live.redraw();
  }
}
