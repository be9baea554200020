// Members' names, as a room's pages show them.

import { html } from "../ui/dom.js";
import { language, say } from "../words.js";
import { roomPath } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { Member } from "./types.js" */

const collator = new Intl.Collator(language, { numeric: true });

/** Return members in the reader's order of names. @param {Member[]} members */
export function byName(members) {
  return [...members].sort((one, other) => collator.compare(one.name, other.name));
}

/** Return "guest" or "left" in the reader's words, or "". @param {Member} member */
export function sayMark({ role, has_gone }) {
  if (has_gone) return say("room-page.mark.left");
  return role === "guest" ? say("room-page.mark.guest") : "";
}

/** Draw a member's name, with any mark. @param {LiveRoom} live @param {number} id */
export function memberName(live, id) {
  const member = live.person(id);
  const mark = sayMark(member);
  const name = html("bdi", {}, member.name);
  return html("span", { class: "member-name" }, name, mark && " ", mark && html("small", {}, mark));
}

/** Draw the same as a link to the member's page. @param {LiveRoom} live @param {number} id */
export function memberLink(live, id) {
  const href = roomPath(live.id, `/members/${live.person(id).id}`);
  return html("a", { class: "member-link", href }, memberName(live, id));
}
