// Decides who a visitor is, from the link in the address and the token that this browser holds.
//
// A link replaces the stored token only once the server has accepted it, and never silently takes
// a member's place.

import { fetchJson, isRefusal } from "../api/http.js";
import {
  isMarkedIssued,
  linkInAddress,
  membershipOf,
  saveMembership,
  tokenFor,
  updateMembership,
} from "../api/memberships.js";
import { NOT_ADMITTED } from "../api/room-tokens.js";
import { currentAddress } from "../host.js";
import { hasStorage } from "../storage.js";
import { say } from "../words.js";
import { forgetRoom } from "./forget.js";
import { askToJoin } from "./join-form.js";
import { membershipSummary, sendRenewal } from "./live-room.js";
import { askToChangePerson, showFailure, showLockedOut } from "./locked-out.js";

/** @import { ClubPage } from "../club/layout.js" */
/** @import { Invitation } from "./join-form.js" */
/** @import { Room } from "./types.js" */

/** @typedef {{token: string, room: Room}} Access A token that works, and the room as it shows it. */
/** @typedef {Access & {notice?: string, hasJoined?: boolean}} Arrival */

/**
 * Wait until the visitor is in a room, and store their token. For one who cannot get in, show why,
 * and never settle.
 * @param {ClubPage} page @param {string} roomId @returns {Promise<Arrival>}
 */
export async function arrive(page, roomId) {
  try {
    const arrival = await findAccess(page, roomId);
    const { token, room } = arrival;
    const before = membershipOf(roomId);
    saveMembership({
      ...(before?.token === token ? before : { isLinkSaved: cameBySavedLink(token) }),
      ...membershipSummary(room),
      token,
    });
    return arrival;
  } catch (error) {
    if (isRefusal(error, "room.missing")) updateMembership(roomId, { isMissing: true });
    return showFailure(page, error);
  }
}

/**
 * Return whether the address is a link that its member kept. With no storage, every address has one.
 * @param {string} token
 */
function cameBySavedLink(token) {
  return (
    linkInAddress()?.secret === token && !isMarkedIssued(currentAddress().href) && hasStorage()
  );
}

/** @param {ClubPage} page @param {string} roomId @returns {Promise<Arrival>} */
async function findAccess(page, roomId) {
  const link = linkInAddress();
  const own = await storedAccess(roomId);
  if (own && (!link || link.secret === own.token)) return own;
  if (own && own.room.me !== null && link?.kind === "join") return own;

  /** @param {string} why @returns {Promise<Arrival>} */
  const withoutLink = async (why) =>
    own ? { ...own, notice: say("room-arrival.link-ignored") } : showLockedOut(page, roomId, why);
  if (!link) {
    // This throws if there is no such room.
    await accessBy(roomId, "");
    return withoutLink(say(membershipOf(roomId) ? "room-arrival.stopped" : "room-arrival.private"));
  }
  if (!link.secret) return withoutLink(say("room-arrival.cut-short"));
  if (link.kind === "join") {
    const title = await invitationTo(roomId, link.secret);
    if (title === null) return withoutLink(say("error.room.bad-invite"));
    return join(page, { roomId, title, invite: link.secret }, own);
  }
  const offered = await accessBy(roomId, link.secret);
  return offered ? chooseAccess(page, own, offered) : withoutLink(say("error.room.bad-link"));
}

/**
 * Choose between two tokens that both work.
 * @param {ClubPage} page @param {Access | null} own @param {Access} offered
 * @returns {Promise<Arrival>}
 */
async function chooseAccess(page, own, offered) {
  if (own === null || own.room.me === null) return offered;
  if (offered.room.me === null) return own;
  if (!(await askToChangePerson(page, own, offered))) return own;
  forgetRoom(own.room.id);
  return offered;
}

/**
 * @param {ClubPage} page @param {Invitation} invitation
 * @param {Access | null} watching @returns {Promise<Arrival>}
 */
async function join(page, invitation, watching) {
  const { roomId, title } = invitation;
  const token = await askToJoin(page, invitation, watching !== null);
  // It is stored at once, in case the room does not arrive.
  saveMembership({ id: roomId, name: title, role: "member", token });
  const room = await fetchJson(`/club/rooms/${roomId}`, { token });
  return { token, room, hasJoined: true };
}

/** Try the stored token, and then any new one that was asked for and never came. @param {string} roomId */
async function storedAccess(roomId) {
  const membership = membershipOf(roomId);
  if (!membership) return null;
  const access = await accessBy(roomId, membership.token);
  if (access || !membership.renewal) return access;
  try {
    await sendRenewal(roomId, membership.token, membership.renewal);
  } catch (error) {
    if (!isRefusal(error, "room.bad-link")) throw error;
  }
  return accessBy(roomId, tokenFor(roomId) ?? "");
}

/** @param {string} roomId @param {string} token @returns {Promise<Access | null>} */
async function accessBy(roomId, token) {
  try {
    return { token, room: await fetchJson(`/club/rooms/${roomId}`, { token, isTokenFixed: true }) };
  } catch (error) {
    if (isRefusal(error, ...NOT_ADMITTED)) return null;
    throw error;
  }
}

/**
 * Return the room's name, or null if the invitation does not work.
 * @param {string} roomId @param {string} invite @returns {Promise<string | null>}
 */
async function invitationTo(roomId, invite) {
  try {
    return (await fetchJson(`/club/rooms/${roomId}/invitation`, { body: { invite } })).name;
  } catch (error) {
    if (isRefusal(error, "room.bad-invite")) return null;
    throw error;
  }
}
