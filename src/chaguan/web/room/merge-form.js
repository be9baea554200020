// The questions that make one member of two, and that undo it.

import { select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { askToChange, wideField } from "./forms.js";
import { byName } from "./names.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { Member } from "./types.js" */

/** Ask whom a member is the same person as. That one's name stays. @param {LiveRoom} live @param {Member} member */
export function askToMerge(live, member) {
  const others = byName(live.present).filter(({ id }) => id !== member.id);
  const choice = select(["", ...others.map(({ id }) => id)], "", (id) =>
    id === "" ? say("merge.choose") : live.person(id).name,
  );
  const outcome = html("ul", { class: "bulleted", "aria-live": "polite" });
  choice.addEventListener("input", () => {
    const lines = choice.value ? sayOutcome(live, member, live.person(Number(choice.value))) : [];
    outcome.replaceChildren(...lines.map((line) => html("li", {}, line)));
  });
  const form = {
    title: say("merge.title"),
    content: [wideField(say("merge.same-as", member), choice), outcome],
    action: say("merge.action"),
  };
  askToChange(live, form, () => {
    if (!choice.value) throw new Error(say("merge.choose"));
    return { do: "merge", member: member.id, into: Number(choice.value) };
  });
}

/** Say what `merge` in club/room/member_changes.py will do. @param {LiveRoom} live @param {Member} member @param {Member} into */
function sayOutcome(live, member, into) {
  const isOwn = (/** @type {Member} */ { id }) => Number(id === live.me?.id);
  const [kept, stopped] = [member, into]
    .filter(({ has_link }) => has_link)
    .sort((one, other) => isOwn(other) - isOwn(one) || other.link_given - one.link_given);
  const isKeeper = member.role === "keeper" || into.role === "keeper";
  const isSeated = live.room.open.some(
    ({ kind, members }) => kind === "table" && stopped && members.includes(stopped.id),
  );
  return [
    say("merge.name-stays", { name: into.name, other: member.name }),
    stopped && say("merge.link-stops", stopped),
    kept && say("merge.link-stays", kept),
    isSeated && say("member-question.table-is-told", stopped),
    isKeeper && say("merge.is-keeper", into),
    say("merge.can-undo"),
  ].filter(Boolean);
}

/** @param {LiveRoom} live @param {Member} member */
export function askToUnmerge(live, member) {
  const names = { name: member.name, other: live.person(member.id).name };
  const form = {
    title: say("merge.undo", names),
    content: [say("merge.undo-about", names)],
    action: say("member-action.unmerge"),
  };
  askToChange(live, form, () => ({ do: "unmerge", member: member.id }));
}
