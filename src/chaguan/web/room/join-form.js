// The form in which somebody who is invited to a room gives their name.

import { fetchJson, isRefusal, randomKey } from "../api/http.js";
import { membershipOf, tokenFor } from "../api/memberships.js";
import { handleSubmit } from "../club/forms.js";
import { panel } from "../club/layout.js";
import { loadSetting, saveSetting } from "../storage.js";
import { html } from "../ui/dom.js";
import { largeTextButton } from "../ui/text-size.js";
import { say } from "../words.js";
import { joinRequestSetting } from "./forget.js";
import { nameField } from "./forms.js";
import { roomPath } from "./links.js";
import { showAlone, stepsForMembers } from "./locked-out.js";

/** @import { ClubPage } from "../club/layout.js" */
/** @import { JoinRequest } from "../storage.js" */

/** @typedef {{roomId: string, title: string, invite: string}} Invitation */

/**
 * Show the form, and wait until the visitor has joined. The invitation stays in the address until
 * then, so that it opens in another browser too.
 * @param {ClubPage} page @param {Invitation} invitation @param {boolean} isWatching
 * @returns {Promise<string>} Their token.
 */
export function askToJoin(page, invitation, isWatching) {
  const { roomId, title } = invitation;
  const typed = lastRequest(roomId)?.name ?? loadSetting("name", "");
  const name = nameField(say("home.your-name"), typed, say("room-arrival.name-about"));
  const button = html("button", { class: "button primary big" }, say("room-arrival.join"));
  const form = html("form", { class: "stack" }, name.element, button);
  const formerly = !isWatching && membershipOf(roomId)?.memberName;
  const summary = html("summary", {}, say("room-arrival.joined-before"));
  page.retitle(title);
  showAlone(
    page,
    panel(
      say("room-arrival.invited", { room: title }),
      html("p", {}, say("room-arrival.invited-about")),
      formerly && html("p", { class: "caution" }, say("room-arrival.was", { name: formerly })),
      form,
      isWatching &&
        html("a", { class: "button", href: roomPath(roomId) }, say("room-arrival.watch")),
      html("details", {}, summary, stepsForMembers(roomId)),
    ),
    largeTextButton(),
  );

  // Somebody who has joined in another tab must not join a second time in this one.
  const tokenAtFirst = tokenFor(roomId);
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, () => {
      if (form.isConnected && tokenFor(roomId) !== tokenAtFirst) location.reload();
    });
  }
  return new Promise((resolve) => {
    const send = () => sendRequest(invitation, name.input.value).then(resolve, explainRefusal);
    button.before(handleSubmit(form, button, send));
  });
}

/** A name that is taken may be the visitor's own, from another device. @param {unknown} error */
function explainRefusal(error) {
  if (!isRefusal(error, "room.name-taken")) throw error;
  throw new Error(say("room-arrival.name-taken", error.values));
}

/** @type {JoinRequest | null} For a browser that stores nothing. */
let sentFromThisPage = null;

/** @param {string} roomId @returns {JoinRequest | null} */
function lastRequest(roomId) {
  return loadSetting(joinRequestSetting(roomId), sentFromThisPage);
}

/**
 * Join, and return the token. A request with no answer keeps its key, even over a reload, so that
 * its repeat gets the token and is not told that the name is taken.
 * @param {Invitation} invitation @param {string} name @returns {Promise<string>}
 */
async function sendRequest({ roomId, invite }, name) {
  const last = lastRequest(roomId);
  const key = last?.invite === invite && last.name === name ? last.key : randomKey();
  sentFromThisPage = { key, invite, name };
  saveSetting(joinRequestSetting(roomId), sentFromThisPage);
  const { token } = await fetchJson(`/club/rooms/${roomId}/join`, { body: { invite, name }, key });
  saveSetting(joinRequestSetting(roomId), null);
  return token;
}
