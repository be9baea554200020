// What a keeper can do to a member, and what members can do for themselves.

import { ISSUED_MARK } from "../api/memberships.js";
import { ownUnpaidLinks } from "../season/unpaid.js";
import { say } from "../words.js";
import { forgetRoom } from "./forget.js";
import { askToChange, nameField, openForm, switchField } from "./forms.js";
import { sharedPath } from "./links.js";
import { askToMerge, askToUnmerge } from "./merge-form.js";
import { openPersonalLink, showPersonalLink } from "./personal-link.js";

/** @import { Action } from "./actions.js" */
/** @import { RoomPage } from "./frame.js" */
/** @import { LiveRoom } from "./live-room.js" */
/** @import { Member } from "./types.js" */

/**
 * List the actions on one's own row, or as a keeper on anybody's.
 * @param {RoomPage} page @param {Member} member @returns {(Action | false)[]}
 */
export function actionsOn(page, member) {
  const { live } = page;
  if (member.merged_into !== null) return [action("unmerge", () => askToUnmerge(live, member))];
  const merge = live.isKeeper && action("merge", () => askToMerge(live, member));
  if (member.has_gone) return [merge, action("erase", () => askToErase(live, member))];
  const stepDown = action("unmake-keeper", () => askToSetRole(live, member, "member"));
  const mayStepDown = member.role === "keeper" && !live.isOnlyKeeper;
  if (member === live.me) return [...ownActions(page, member), merge, mayStepDown && stepDown];
  const { role, has_link, id } = member;
  return [
    action(has_link ? "new-link" : "first-link", () => askToIssueLink(live, member)),
    action("rename", () => askToRename(live, member)),
    role === "guest" &&
      action("make-member", () => live.change({ do: "set-role", member: id, role: "member" })),
    role === "member" &&
      has_link &&
      action("make-keeper", () => askToSetRole(live, member, "keeper")),
    mayStepDown && stepDown,
    merge,
    action("remove", () => askToRemove(live, member)),
  ];
}

/** @param {RoomPage} page @param {Member} me @returns {Action[]} */
export function ownActions(page, me) {
  const { live } = page;
  return [
    action("own-link", () => openPersonalLink(live)),
    action("rename-self", () => askToRename(live, live.person(me.id))),
    action("renew", () => askToRenew(live, live.person(me.id))),
    action("leave", () => askToLeave(page, live.person(me.id))),
  ];
}

/** @param {string} name @param {() => unknown} onTap @returns {Action} */
function action(name, onTap) {
  return { text: say(`member-action.${name}`), about: say(`member-action-about.${name}`), onTap };
}

/** @param {LiveRoom} live */
export function askToAddMember(live) {
  const name = nameField(say("room-members.name"), "", say("room-members.add-about"));
  const form = {
    title: say("room-members.add"),
    content: [name.element],
    action: say("room-members.add-action"),
  };
  askToChange(live, form, () => ({ do: "add-member", name: name.input.value }));
  name.input.focus();
}

/** @param {LiveRoom} live @param {Member} member */
function askToRename(live, member) {
  const name = nameField(say("room-members.name"), member.name);
  const form = {
    title: say("member-question.rename", member),
    content: [name.element],
    action: say("room-page.save"),
  };
  askToChange(live, form, () => ({ do: "rename", member: member.id, name: name.input.value }));
  name.input.focus();
}

/** @param {LiveRoom} live @param {Member} member */
function askToIssueLink(live, member) {
  const form = {
    title: say("member-question.link", member),
    content: [
      member.has_link && say("member-question.old-link-stops", member),
      say("member-question.results-stay", member),
      member.has_link && say("member-question.table-is-told", member),
    ],
    action: say("member-question.make-link"),
  };
  const body = { do: "new-link", member: member.id };
  openForm(form, async (keyFor) => {
    const { token } = await live.change(body, keyFor(body));
    const path = sharedPath(live.id, "me", token) + ISSUED_MARK;
    showPersonalLink(path, member.name, say("personal-link.hand-over", member));
  });
}

/** @param {LiveRoom} live @param {Member} me */
function askToRenew(live, me) {
  const form = {
    title: say("member-question.renew"),
    content: [say("member-question.renew-about")],
    action: say("member-question.make-link"),
  };
  openForm(form, async () => {
    await live.renewOwnLink(me.id);
    openPersonalLink(live);
  });
}

/** @param {LiveRoom} live @param {Member} member @param {"keeper" | "member"} role */
function askToSetRole(live, member, role) {
  const change = role === "keeper" ? "make-keeper" : "unmake-keeper";
  const form = {
    title: say(`member-question.${change}`, member),
    content: [say(`member-question.${change}-about`)],
    action: say(`member-action.${change}`),
  };
  askToChange(live, form, () => ({ do: "set-role", member: member.id, role }));
}

/** @param {LiveRoom} live @param {Member} member */
function askToRemove(live, member) {
  const erases = switchField(say("member-question.erase-too"), say("member-question.erase-about"));
  const form = {
    title: say("member-question.remove", member),
    content: [
      say("member-question.remove-about"),
      member.has_link && say("member-question.links-withdrawn", member),
      erases.element,
    ],
    action: say("member-action.remove"),
  };
  askToChange(live, form, () => removal(member, erases.input.checked));
}

/** @param {LiveRoom} live @param {Member} member */
function askToErase(live, member) {
  const form = {
    title: say("member-question.erase", member),
    content: [say("member-question.erase-about")],
    action: say("member-action.erase"),
  };
  askToChange(live, form, () => removal(member, true));
}

/** @param {RoomPage} page @param {Member} me */
async function askToLeave({ live, end }, me) {
  if (live.isOnlyKeeper) throw new Error(say("error.room.last-keeper"));
  // This is their last sight of what they owe or are owed.
  const { unpaid } = await live.call("/unpaid");
  const erases = switchField(say("member-question.erase-mine"), say("member-question.erase-about"));
  const form = {
    title: say("member-question.leave", live.room),
    content: [...ownUnpaidLinks(live, unpaid), say("member-question.leave-about"), erases.element],
    action: say("member-action.leave"),
  };
  openForm(form, async (keyFor) => {
    const body = removal(me, erases.input.checked);
    await live.changeAndStop(body, keyFor(body));
    forgetRoom(live.id);
    end(say("member-question.has-left"));
  });
}

/** @param {Member} member @param {boolean} takes_name_off */
function removal(member, takes_name_off) {
  return { do: "remove", member: member.id, takes_name_off };
}
