// What a room's page shows to somebody who is not in it yet: why, and how to get in.

import { isRefusal, sayFailure } from "../api/http.js";
import { ISSUED_MARK, isMarkedIssued, membershipOf, readRoomLink } from "../api/memberships.js";
import { handleSubmit } from "../club/forms.js";
import { panel, showPageError } from "../club/layout.js";
import { currentAddress, goTo, replaceAddress } from "../host.js";
import { buttonFor, field } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { forgetRoom } from "./forget.js";
import { sharedPath } from "./links.js";
import { showPersonalLink } from "./personal-link.js";

/** @import { ClubPage } from "../club/layout.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Access } from "./arrival.js" */

/** Show one narrow column in place of the page. @param {ClubPage} page @param {Child[]} content */
export function showAlone({ main }, ...content) {
  main.replaceChildren(html("div", { class: "room-arrival stack" }, ...content));
}

/** Say why a room could not be fetched. @param {ClubPage} page @param {unknown} error @returns {Promise<never>} */
export function showFailure({ main }, error) {
  showPageError(main, sayFailure(error), { href: "/", text: say("page.home") });
  if (!isRefusal(error, "room.missing", "room.damaged")) {
    const again = buttonFor({ text: say("arrival.try-again"), onTap: () => location.reload() });
    main.querySelector(".button")?.before(again);
  }
  return new Promise(() => {});
}

/**
 * Tell somebody with no working link what to do.
 * @param {ClubPage} page @param {string} roomId @param {string} why @returns {Promise<never>}
 */
export function showLockedOut(page, roomId, why) {
  const former = membershipOf(roomId);
  const forget = () => {
    forgetRoom(roomId);
    goTo("/");
  };
  if (former) page.retitle(former.name);
  showAlone(
    page,
    panel(undefined, html("p", { class: "lead", role: "alert" }, why)),
    panel(say("room-arrival.if-member"), stepsForMembers(roomId)),
    panel(say("room-arrival.if-new"), html("p", {}, say("room-arrival.ask-for-invitation"))),
    former && buttonFor({ text: say("room-settings.forget"), onTap: forget }),
  );
  return new Promise(() => {});
}

/** Draw the ways for a member to get back in, with a box for their link. @param {string} roomId */
export function stepsForMembers(roomId) {
  const steps = ["saved", "other-browser", "keeper"].map((step) =>
    html("li", {}, say(`room-arrival.step.${step}`)),
  );
  const list = html("ol", { class: "numbered" }, ...steps);
  return html("div", { class: "stack" }, list, pasteForm(roomId));
}

/** A page on the home screen has no address bar to paste a link into. @param {string} roomId */
function pasteForm(roomId) {
  const box = html("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const button = html("button", { class: "button" }, say("room-arrival.open-link"));
  const pasted = field(say("room-arrival.paste"), box);
  const form = html("form", { class: "stack wide-fields" }, pasted, button);
  const open = async () => {
    const link = readRoomLink(box.value);
    if (!link?.secret || !box.value.includes(roomId)) throw new Error(say("room-arrival.no-link"));
    const mark = isMarkedIssued(box.value) ? ISSUED_MARK : "";
    replaceAddress(`${currentAddress().pathname}#${link.kind}=${link.secret}${mark}`);
    location.reload();
  };
  button.before(handleSubmit(form, button, open));
  return form;
}

/**
 * Ask whether this browser is to become the member whose link was opened.
 * @param {ClubPage} page @param {Access} own @param {Access} offered @returns {Promise<boolean>}
 */
export function askToChangePerson(page, own, offered) {
  const { id, name } = own.room;
  const [ownName, other] = [own, offered].map(({ room }) => room.members[Number(room.me) - 1].name);
  const names = { own: ownName, other };
  const isUnsaved = !membershipOf(id)?.isLinkSaved;
  const showOwn = () => showPersonalLink(sharedPath(id, "me", own.token), ownName);
  page.retitle(name);
  return new Promise((resolve) => {
    const stay = { text: say("room-arrival.stay", names), onTap: () => resolve(false) };
    const question = panel(
      say("room-arrival.others-link", names),
      html("p", {}, say("room-arrival.one-person", names)),
      isUnsaved && html("p", { class: "caution" }, say("room-arrival.unsaved", names)),
      buttonFor({ ...stay, kind: "primary" }),
      buttonFor({ text: say("room-arrival.show-own", names), onTap: showOwn }),
      buttonFor({ text: say("room-arrival.change", names), onTap: () => resolve(true) }),
    );
    showAlone(page, question);
  });
}
