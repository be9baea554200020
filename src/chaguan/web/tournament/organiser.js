// The organiser's key, and what it is good for.

import { fetchJson, isRefusal } from "../api/http.js";
import { keyTo, remember } from "../club/keys.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Following } from "./following.js" */

/** @typedef {{token: string | null, isCut: boolean}} Link */

/** Seating a large tournament takes seconds, and may have to wait for another. */
export const SEATING_MS = 60_000;

export class Organiser {
  /** @param {Following} following @param {string} token */
  constructor(following, token) {
    this.following = following;
    this.token = token;
  }

  /** @returns {Promise<string[][]>} By round and table. */
  async tableKeys() {
    const { keys } = await fetchJson(`${this.following.path}/keys`, { token: this.token });
    return keys;
  }

  /** @param {object} body */
  async edit(body) {
    const request = { body, token: this.token, patience: SEATING_MS };
    this.following.take(await fetchJson(`${this.following.path}/edits`, request));
  }
}

/**
 * Null for a follower. A wrong key in a link does not cost this browser the right one.
 * @param {Following} following @param {Link} link
 */
export async function organiserOf(following, link) {
  const { id } = following;
  for (const token of new Set([link.token, keyTo("tournament", id)])) {
    if (!token) continue;
    const organiser = new Organiser(following, token);
    try {
      await organiser.tableKeys();
      remember("tournament", id, { token });
      following.isKeen = true;
      return organiser;
    } catch (error) {
      if (!isRefusal(error, "tournament.bad-key")) throw error;
      if (token === keyTo("tournament", id)) remember("tournament", id, { token: null });
      showError(error);
    }
  }
  if (link.isCut) showError(say("tournament.cut-key"));
  return null;
}
