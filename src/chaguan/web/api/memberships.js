// The rooms that this browser is in, and the token that it holds for each.
//
// If the browser stores nothing, a membership lasts for the visit. Its secret is then carried from
// page to page after the address's `#`.

import { currentAddress } from "../host.js";
import { hasStorage, loadSetting, saveSetting } from "../storage.js";

/**
 * @typedef {object} Membership
 * @property {string} id The room's.
 * @property {string} name The room's.
 * @property {string} token A member's token, or the secret of a link for watching.
 * @property {"keeper" | "member" | "watcher"} role
 * @property {string} [memberName]
 * @property {number} [opened] When one of the room's pages was last open.
 * @property {boolean} [isLinkSaved] The member keeps this token elsewhere too.
 * @property {boolean} [keepsAlone] The only keeper has declined to make a second.
 * @property {boolean} [isMissing] The server had no such room. It may yet be restored.
 * @property {Renewal} [renewal]
 */

/** @typedef {{member: number, key: string}} Renewal A request for a new token, with no answer yet. */

/** @typedef {"join" | "me" | "watch"} LinkKind */
/** @typedef {{kind: LinkKind, secret: string}} RoomLink `secret` is "" if it was cut short. */

/** It ends a personal link that a keeper issued, and which its member has therefore yet to save. */
export const ISSUED_MARK = "&new";

const SETTING_NAME = "rooms";
const SECRET = /#(join|me|watch)\b(?:=([0-9a-f]{32}))?/;

/** @type {Map<string, Membership>} Those that could not be stored, by their room's id. */
const unstored = new Map();

/** It is read before the page's own module can tidy the address. */
let carried = carriedLink();

/** @returns {Record<string, Membership>} */
function stored() {
  return loadSetting(SETTING_NAME, {});
}

export function linkInAddress() {
  return readRoomLink(currentAddress().href);
}

/** Return the secret in a link to a room, though a chat app may have mangled it. @param {string} href */
export function readRoomLink(href) {
  const match = href
    .toLowerCase()
    .replace(/%(23|3d)/g, decodeURIComponent)
    .match(SECRET);
  return match && /** @type {RoomLink} */ ({ kind: match[1], secret: match[2] ?? "" });
}

/** Return whether a link bears `ISSUED_MARK`. @param {string} href */
export function isMarkedIssued(href) {
  return /(&|%26)new\b/i.test(href);
}

/** Return the link in the address, if it has to stand in for storage. */
function carriedLink() {
  const link = linkInAddress();
  return link?.secret && link.kind !== "join" && !hasStorage() ? link : null;
}

/** List this browser's rooms, the last opened first. */
export function memberships() {
  const all = Object.values({ ...stored(), ...Object.fromEntries(unstored) });
  return all.sort((one, other) => (other.opened ?? 0) - (one.opened ?? 0));
}

/** @param {string} roomId */
export function membershipOf(roomId) {
  return memberships().find(({ id }) => id === roomId);
}

/** @param {string} roomId @returns {string | null} */
export function tokenFor(roomId) {
  return unstored.get(roomId)?.token ?? carried?.secret ?? stored()[roomId]?.token ?? null;
}

/** @param {Membership} membership */
export function saveMembership(membership) {
  const { id } = membership;
  saveSetting(SETTING_NAME, { ...stored(), [id]: membership });
  if (hasStorage()) unstored.delete(id);
  else unstored.set(id, membership);
}

/** Change a membership, if there is one. @param {string} roomId @param {Partial<Membership>} news */
export function updateMembership(roomId, news) {
  const membership = membershipOf(roomId);
  if (membership) saveMembership({ ...membership, ...news });
}

/** @param {string} roomId */
export function forgetMembership(roomId) {
  const others = Object.entries(stored()).filter(([id]) => id !== roomId);
  saveSetting(SETTING_NAME, Object.fromEntries(others));
  unstored.delete(roomId);
  carried = null;
}

/** Return the `#` part that an address needs if a room's token is not stored. @param {string} roomId */
export function carriedSecret(roomId) {
  const token = tokenFor(roomId);
  if (!token || stored()[roomId]?.token === token) return "";
  const role = membershipOf(roomId)?.role;
  const isWatcher = role ? role === "watcher" : carried?.kind === "watch";
  return `#${isWatcher ? "watch" : "me"}=${token}`;
}
