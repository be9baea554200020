// The list of a room's members, its guests, and those who have gone.

import { panel } from "../club/layout.js";
import { buttonFor } from "../ui/controls.js";
import { html, redraw, syncChildren } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { attempt, moreButton, openActions } from "./actions.js";
import { roomPath } from "./links.js";
import { actionsOn, askToAddMember } from "./member-actions.js";
import { byName } from "./names.js";
import { openSharedLink } from "./shared-links.js";

/** @import { RoomPage } from "./frame.js" */
/** @import { LiveRoom } from "./live-room.js" */
/** @import { Member } from "./types.js" */

/** A list that is longer has a box to search it. */
const MOST_WITHOUT_SEARCH = 10;
const GROUPS = /** @type {const} */ (["members", "guests", "past"]);

/** @param {RoomPage} page */
export function showTab(page) {
  const { live, main } = page;
  const tools = html("div");
  const label = say("room-members.find");
  const search = html("input", { type: "search", "aria-label": label, placeholder: label });
  const nobody = html("p", { class: "on-felt", role: "status" });
  const groups = GROUPS.map((name) => {
    const [heading, list] = [html("h2"), html("ul", { class: "member-list" })];
    const about =
      name === "guests" && html("p", { class: "aside" }, say("room-members.guests-about"));
    return { name, heading, list, element: panel(undefined, heading, about, list) };
  });
  const draw = () => {
    const { members } = live.room;
    const wanted = searchKey(search.value);
    const found = byName(members.filter(({ name }) => searchKey(name).includes(wanted)));
    // The reader's own row comes first.
    found.sort((one, other) => Number(other === live.me) - Number(one === live.me));
    for (const { name, heading, list, element } of groups) {
      const listed = found.filter((member) => groupOf(live, member) === name);
      const rows = listed.map((member) => row(page, member));
      heading.textContent = say(`room-members.group.${name}`, { count: listed.length });
      syncChildren(list, rows);
      element.hidden = listed.length === 0;
    }
    search.hidden = members.length <= MOST_WITHOUT_SEARCH;
    const isEmpty = groups.every(({ element }) => element.hidden);
    nobody.textContent = isEmpty ? say("room-members.nobody") : "";
    redraw(tools, live.isKeeper && keepersTools(live));
  };
  search.addEventListener("input", draw);
  live.watch(draw);
  draw();
  main.append(tools, search, nobody, ...groups.map(({ element }) => element));
}

/** @param {string} text */
function searchKey(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();
}

/** Only a keeper is shown a merged name, to undo the merge. @param {LiveRoom} live @param {Member} member */
function groupOf(live, { merged_into, has_gone, is_nameless, role }) {
  if (merged_into !== null) return live.isKeeper && !is_nameless ? "past" : undefined;
  if (has_gone) return "past";
  return role === "guest" ? "guests" : "members";
}

/** @param {LiveRoom} live */
function keepersTools(live) {
  const invite = buttonFor({
    text: say("room-steps.do.invite"),
    symbol: "share",
    kind: "primary",
    onTap: () => attempt(() => openSharedLink(live, "join")),
  });
  const add = buttonFor({ text: say("room-members.add"), onTap: () => askToAddMember(live) });
  const hasOthers = live.present.filter(({ has_link }) => has_link).length > 1;
  const advice = html("p", { class: "caution" }, say("room-members.only-keeper"));
  const buttons = html("div", { class: "button-row" }, invite, add);
  return panel(undefined, buttons, live.isOnlyKeeper && hasOthers && advice);
}

/** @param {RoomPage} page @param {Member} member */
function row(page, member) {
  const { live } = page;
  const { id, name } = member;
  const href = roomPath(live.id, `/members/${live.person(id).id}`);
  const isHere = live.room.here.includes(id);
  const marks = sayMarks(live, member, isHere);
  const link = html("a", { href }, html("bdi", {}, name), marks && html("small", {}, marks));
  const manage = () => openActions(name, actionsOn(page, live.room.members[id - 1]));
  const mayManage = (live.isKeeper || member === live.me) && !member.is_nameless;
  const more = mayManage && moreButton(name, String(id), manage);
  return html("li", { class: isHere && "here" }, link, more);
}

/** @param {LiveRoom} live @param {Member} member @param {boolean} isHere */
function sayMarks(live, member, isHere) {
  if (member.merged_into !== null) return say("room-members.merged-into", live.person(member.id));
  if (member.has_gone) return say("room-page.mark.left");
  return joinWithDots([
    member === live.me && say("room-page.mark.you"),
    member.role === "keeper" && say("room-page.mark.keeper"),
    member.role === "member" && !member.has_link && say("room-page.mark.no-link"),
    isHere && member !== live.me && say("room-page.mark.here"),
  ]);
}
