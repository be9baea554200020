// The sheets and tournaments that this browser has opened, and the keys that let it write on them.

import { loadSetting, saveSetting } from "../storage.js";

/** @typedef {"sheet" | "tournament"} Kind Its page is at `/KIND/ID`. */
/**
 * @typedef {object} Kept
 * @property {Kind} kind
 * @property {string} id
 * @property {number} opened When its page was last open.
 * @property {string | null} [token]
 * @property {string} [game] Until this is known, it is not listed.
 * @property {Record<string, any>} [options]
 * @property {string} [title]
 * @property {string[]} [players] Of a sheet.
 * @property {boolean} [has_calculator]
 * @property {boolean} [is_over]
 * @property {boolean} [isUnlisted]
 */

const SHELF = "club";
const ID = /^[0-9a-f]{32}(-\d+-\d+)?/;
const KEY = /^key=([0-9a-f]{32})/;

/** @returns {Record<string, Kept>} By path. */
function shelf() {
  return loadSetting(SHELF, {});
}

/** @param {Kind} kind @param {string} id @param {string | null} [token] For a keeper's link. */
export function pathTo(kind, id, token) {
  return `/${kind}/${id}${token ? `#key=${token}` : ""}`;
}

/** @param {string} sheetId Its tournament's id, round and table, if it is a tournament's. */
export function placeOf(sheetId) {
  const [id, round, table] = sheetId.split("-");
  return table ? { id, round, table } : null;
}

/** @param {Kind} kind @param {string} id @returns {string | null} */
export function keyTo(kind, id) {
  return shelf()[pathTo(kind, id)]?.token ?? null;
}

/** @param {Kind} kind @param {string} id @param {Partial<Kept>} summary Added to what is known. */
export function remember(kind, id, summary) {
  const all = shelf();
  const path = pathTo(kind, id);
  all[path] = { ...all[path], isUnlisted: false, ...summary, kind, id, opened: Date.now() };
  saveSetting(SHELF, all);
}

/** @param {Kind} kind @returns {Kept[]} The newest first. */
export function remembered(kind) {
  const listed = Object.values(shelf()).filter((kept) => kept.game && !kept.isUnlisted);
  return listed
    .filter((kept) => kept.kind === kind)
    .sort((one, other) => other.opened - one.opened);
}

/**
 * Read the link that this page was opened by, as a chat app may have left it. Its key is kept, and
 * leaves the address bar, so that what is there is safe to pass on.
 *
 * A key from a link never replaces a kept one here, since it may be wrong. Once the server has
 * accepted `token`, `remember` it. If it is refused, `keyTo` may still have the right one.
 * @param {Kind} kind
 * @returns {{id: string, token: string | null, isCut: boolean}} `isCut` if part of a key came.
 */
export function takeKey(kind) {
  const place = location.pathname.split("/")[2] ?? "";
  const id = place.toLowerCase().match(ID)?.[0] ?? place;
  const address = location.href.toLowerCase().replace(/%(23|3d)/g, decodeURIComponent);
  const [, fragment = ""] = address.split("#");
  const given = fragment.match(KEY)?.[1];
  const isCut = !given && fragment !== "" && "key=".startsWith(fragment.slice(0, 4));
  if (given && !keyTo(kind, id)) remember(kind, id, { token: given });
  // With storage switched off, the address is the only place that outlasts a reload.
  const isKept = !given || keyTo(kind, id) !== null;
  if (isKept && (given || isCut))
    history.replaceState(null, "", pathTo(kind, id) + location.search);
  // A link to the page that a tab already shows does not load it again.
  addEventListener("hashchange", () => location.hash.startsWith("#key") && location.reload());
  return { id, token: given ?? keyTo(kind, id), isCut };
}
