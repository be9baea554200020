// The sheets and tournaments that this browser has opened, and the keys that let it write on them.

import { currentAddress, replaceAddress } from "../host.js";
import { pathFromRoom } from "../room/links.js";
import { loadSetting, saveSetting } from "../storage.js";
import { joinWithDots, say } from "../words.js";

/** @typedef {"sheet" | "tournament"} Kind Its page is at `/KIND/ID`. */
/** @typedef {{old: string, request: string}} Renewal A key, and the request that withdraws it. */
/**
 * @typedef {object} Visited What is stored about one of them.
 * @property {Kind} kind
 * @property {string} id
 * @property {number} opened When its page was last open.
 * @property {string | null} [token]
 * @property {Renewal} [renewal] The last that this browser asked for.
 * @property {string} [roomId]
 * @property {boolean} [isWritable] Of one in a room, which has no key.
 * @property {string} [game] Until this is known, it is not listed.
 * @property {Record<string, any>} [options]
 * @property {string} [title]
 * @property {string[]} [players] Of a sheet.
 * @property {boolean} [has_calculator]
 * @property {boolean} [is_over]
 * @property {boolean} [isUnlisted]
 * @property {boolean} [isOffHomePage] Of a sheet, until it is next opened.
 */

const SETTING_NAME = "club";
const ID = /^[0-9a-f]{32}(-\d+-\d+)?/;
const KEY = /^key=([0-9a-f]{32})/;

/** @returns {Record<string, Visited>} By path. */
function allVisited() {
  return loadSetting(SETTING_NAME, {});
}

/**
 * Return a page's address. With a token it is a keeper's link, which allows writing.
 * @param {Kind} kind @param {string} id @param {string | null} [token]
 */
export function pathTo(kind, id, token) {
  return `/${kind}/${id}${token ? `#key=${token}` : ""}`;
}

/**
 * Return a page's address for this browser alone. Unlike `pathTo`'s, it must never be shared.
 * @param {Kind} kind @param {string} id @param {{id: string} | null} room @param {string} [query]
 */
export function ownPathTo(kind, id, room, query = "") {
  return pathFromRoom(room?.id, pathTo(kind, id) + query);
}

/** Split a tournament sheet's id into its parts, or return null. @param {string} sheetId */
export function parseSheetId(sheetId) {
  const [id, round, table] = sheetId.split("-");
  return table ? { id, round, table } : null;
}

/** @param {Kind} kind @param {string} id @returns {Visited | undefined} */
export function storedVisit(kind, id) {
  return allVisited()[pathTo(kind, id)];
}

/** Return the stored key. @param {Kind} kind @param {string} id @returns {string | null} */
export function storedKey(kind, id) {
  return storedVisit(kind, id)?.token ?? null;
}

/** Return whether this browser could write on it when it was last open. @param {Visited} visited */
export function mayWriteOn({ token, isWritable }) {
  return Boolean(token || isWritable);
}

/**
 * Add to what is stored about a sheet or tournament, and mark it as just opened.
 * @param {Kind} kind @param {string} id @param {Partial<Visited>} summary
 */
export function recordVisit(kind, id, summary) {
  const all = allVisited();
  const path = pathTo(kind, id);
  const listed = { isUnlisted: false, isOffHomePage: false };
  all[path] = { ...all[path], ...listed, ...summary, kind, id, opened: Date.now() };
  saveSetting(SETTING_NAME, all);
}

/**
 * Forget a sheet, or a tournament with its tables' sheets.
 * @param {Kind} kind @param {string} id
 * @param {{keepsKey?: boolean}} [choices] For one that is only missing, which a backup may restore.
 */
export function forgetVisit(kind, id, { keepsKey } = {}) {
  const all = allVisited();
  const own = pathTo(kind, id);
  for (const [path, visited] of Object.entries(all)) {
    if (path !== own && parseSheetId(visited.id)?.id !== id) continue;
    const { token, opened } = visited;
    if (keepsKey && token) all[path] = { kind: visited.kind, id: visited.id, token, opened };
    else delete all[path];
  }
  saveSetting(SETTING_NAME, all);
}

/** Forget a room's sheets and tournaments. @param {string} roomId */
export function forgetVisitsIn(roomId) {
  const others = Object.entries(allVisited()).filter(([, visited]) => visited.roomId !== roomId);
  saveSetting(SETTING_NAME, Object.fromEntries(others));
}

/** Take a sheet off the home page, or put it back. @param {string} id @param {boolean} isOff */
export function setOffHomePage(id, isOff) {
  const all = allVisited();
  const sheet = all[pathTo("sheet", id)];
  if (sheet) sheet.isOffHomePage = isOff;
  saveSetting(SETTING_NAME, all);
}

/** List the visits, the newest first. @param {Kind} kind @returns {Visited[]} */
export function listVisited(kind) {
  const listed = Object.values(allVisited()).filter(
    (visited) => visited.game && !visited.isUnlisted,
  );
  return listed
    .filter((visited) => visited.kind === kind)
    .sort((one, other) => other.opened - one.opened);
}

/**
 * Return the name under which a sheet or tournament is listed. A tournament's sheets share its
 * title, and so add their round and table.
 * @param {Visited} visited
 */
export function displayName({ id, game, title, players }) {
  const place = parseSheetId(id);
  if (place) return joinWithDots([say("tournament.place", place), title]);
  return title || players?.join(say("list-separator")) || say(`${game}.name`);
}

/**
 * Read the id and key from this page's address, which a chat app may have mangled. The key is
 * stored and removed from the address bar, so that the address is safe to pass on. A key from a
 * link never replaces a stored one here, since it may be wrong. Call `recordVisit` once the server
 * has accepted `token`. If it is refused, `storedKey` may have the right one.
 * @param {Kind} kind
 * @returns {{id: string, token: string | null, isCut: boolean}} `isCut` if the key was truncated.
 */
export function readLink(kind) {
  const { href, pathname, search } = currentAddress();
  const place = pathname.split("/")[2] ?? "";
  const id = place.toLowerCase().match(ID)?.[0] ?? place;
  const address = href.toLowerCase().replace(/%(23|3d)/g, decodeURIComponent);
  const [, fragment = ""] = address.split("#");
  const given = fragment.match(KEY)?.[1];
  const isCut = !given && fragment !== "" && "key=".startsWith(fragment.slice(0, 4));
  if (given && !storedKey(kind, id)) recordVisit(kind, id, { token: given });
  // With storage switched off, the address is the only place that outlasts a reload.
  const isStored = !given || storedKey(kind, id) !== null;
  if (isStored && (given || isCut)) replaceAddress(pathTo(kind, id) + search);
  // A link to the page that a tab already shows does not load it again.
  addEventListener("hashchange", () => location.hash.startsWith("#key") && location.reload());
  return { id, token: given ?? storedKey(kind, id), isCut };
}
