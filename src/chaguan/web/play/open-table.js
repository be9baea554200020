// Opening a table or a second try at a deal, and going there.

import { callApi, Refusal, randomKey } from "../api/http.js";
import { hasStorage, saveSeat } from "../storage.js";
import { showError } from "../ui/overlays.js";

/**
 * @typedef {object} NewTable
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} [seats]
 * @property {string} [name]
 * @property {string} [pace]
 * @property {number | null} [turn_seconds]
 * @property {number | null} [claim_seconds]
 */

let isLeaving = false;

// The back button can bring a page back just as it was left.
addEventListener("pageshow", () => {
  isLeaving = false;
});

/** @param {() => Promise<void>} leave A second tap must not open a second table. */
export async function navigateOnce(leave) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    await leave();
  } catch (error) {
    isLeaving = false;
    showError(error);
  }
}

/** A seat whose token cannot be kept would be lost to everybody, so this is asked first. */
export function requireStorage() {
  if (!hasStorage()) throw new Refusal({ code: "page.no-storage" });
}

/** @param {NewTable} body */
export async function openTable(body) {
  requireStorage();
  const { id, token, invite } = await callApi("/tables", { body, key: randomKey() });
  saveSeat({ id, token, invite, game: body.game, opened: Date.now() });
  location.assign(`/t/${id}`);
}

/**
 * @param {(key: string) => Promise<{id: string, token: string}>} open It asks for the table.
 * @param {string} game @param {number} retried The deal that is tried again.
 */
export async function openRetry(open, game, retried) {
  requireStorage();
  const { id, token } = await open(randomKey());
  saveSeat({ id, token, game, retried, opened: Date.now() });
  location.assign(`/t/${id}`);
}
