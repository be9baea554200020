// A room's members, as its pages list and name them.

import { html } from "../ui/dom.js";
import { compareNames, say } from "../words.js";
import { roomPath } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { Member, Room } from "./types.js" */

/** Return everybody who has neither gone nor been merged, with the guests. @param {Room} room */
export function presentMembers({ members }) {
  return members.filter(({ has_gone, merged_into }) => !has_gone && merged_into === null);
}

/** Return members in the reader's order of names. @param {Member[]} members */
export function byName(members) {
  return [...members].sort((one, other) => compareNames(one.name, other.name));
}

/** Return whom these numbers stand for, in that order too. @param {LiveRoom} live @param {number[]} ids */
export function peopleByName(live, ids) {
  return byName(ids.map((id) => live.person(id)));
}

/** Return "guest" or "left" in the reader's words, or "". @param {Member} member */
function sayMark({ role, has_gone }) {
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
