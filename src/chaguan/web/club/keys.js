// Withdrawing a sheet's or a tournament's key, and finding the new one if the answer was lost.
//
// The request stops the only key that this browser has. So its Idempotency-Key is stored first,
// and with that the same new key can be asked for again, even after a reload.

import { fetchJson, isRefusal, randomKey } from "../api/http.js";
import { currentAddress, replaceAddress } from "../host.js";
import { pathTo, recordVisit, storedKey, storedVisit } from "./visited.js";

/** @import { Kind, Renewal } from "./visited.js" */

/** @type {Renewal | undefined} This page's last, for a browser that stores nothing. */
let unstored;

/** Return whether an error says that a key was withdrawn. @param {unknown} error */
export function isWithdrawal(error) {
  return isRefusal(error, "sheet.key-withdrawn", "tournament.key-withdrawn");
}

/** @param {Kind} kind @param {string} id @param {string} old */
function renewalOf(kind, id, old) {
  return [storedVisit(kind, id)?.renewal, unstored].find((renewal) => renewal?.old === old);
}

/**
 * Withdraw a key, and store and return the one that takes its place.
 * @param {Kind} kind @param {string} id @param {string} old @returns {Promise<string>}
 */
export async function renewKey(kind, id, old) {
  const renewal = renewalOf(kind, id, old) ?? { old, request: randomKey() };
  unstored = renewal;
  recordVisit(kind, id, { renewal });
  const request = { body: {}, token: old, key: renewal.request };
  const { token } = await fetchJson(`/club/${kind}s/${id}/key`, request);
  // A newer key may have come by a link since this one was first asked for.
  if ([old, null].includes(storedKey(kind, id))) recordVisit(kind, id, { token });
  // With storage switched off, the address is the only place that outlasts a reload.
  if (!storedKey(kind, id)) {
    replaceAddress(`${pathTo(kind, id)}${currentAddress().search}#key=${token}`);
  }
  return token;
}

/**
 * Return the key that replaced a withdrawn one, if it was this browser that withdrew it.
 * @param {Kind} kind @param {string} id @param {string} old @returns {Promise<string | null>}
 */
export async function replacementOf(kind, id, old) {
  if (!renewalOf(kind, id, old)) return null;
  try {
    return await renewKey(kind, id, old);
  } catch (error) {
    // Its own request never arrived, and somebody else's did.
    if (isWithdrawal(error)) return null;
    throw error;
  }
}
