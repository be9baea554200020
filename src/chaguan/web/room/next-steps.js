// What a member has yet to do: save their link, and as a keeper set the room up.

import { membershipOf, updateMembership } from "../api/memberships.js";
import { hasStorage } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { attempt } from "./actions.js";
import { roomPath } from "./links.js";
import { openPersonalLink } from "./personal-link.js";
import { openRulesForm } from "./rules-form.js";
import { openSharedLink } from "./shared-links.js";

/** @import { LiveRoom } from "./live-room.js" */

const isStorageOn = hasStorage();

/** Draw the steps that are left, if any are. @param {LiveRoom} live */
export function nextSteps(live) {
  const { me, isKeeper, present, room } = live;
  if (!me) return false;
  const { isLinkSaved, keepsAlone } = membershipOf(live.id) ?? {};
  const isAlone = present.filter((member) => member.has_link).length === 1;
  const isNew = isKeeper && present.length === 1;
  const steps = [
    isNew && step("invite", () => openSharedLink(live, "join")),
    isKeeper && room.presets.length === 0 && step("rules", () => openRulesForm(live)),
    !isLinkSaved && linkStep(live),
    isLinkSaved && live.isOnlyKeeper && !isAlone && !keepsAlone && secondKeeperStep(live),
  ].filter((each) => each instanceof Element);
  if (steps.length === 0) return false;
  // One thing at a time stands out, and none once there is a table to open.
  if (room.presets.length === 0) steps[0].querySelector(".button")?.classList.add("primary");
  const heading = steps.length > 1 && html("h2", {}, say("room-steps.title"));
  return html("section", { class: "panel next-steps" }, heading, html("ul", {}, ...steps));
}

/** @param {"invite" | "rules" | "link"} name @param {() => unknown} action */
function step(name, action, about = say(`room-steps.about.${name}`)) {
  const text = say(`room-steps.do.${name}`);
  const button = buttonFor({ text, key: name, onTap: () => attempt(action) });
  return html("li", {}, html("p", {}, about), button);
}

/** @param {LiveRoom} live */
function linkStep(live) {
  const open = () => openPersonalLink(live);
  if (!isStorageOn) return step("link", open, say("room-steps.no-storage"));
  return live.isOnlyKeeper ? step("link", open, say("room-steps.only-keeper")) : step("link", open);
}

/** @param {LiveRoom} live */
function secondKeeperStep(live) {
  const decline = () => {
    updateMembership(live.id, { keepsAlone: true });
    live.notify();
  };
  const link = { class: "button", href: roomPath(live.id, "/members") };
  const buttons = html(
    "div",
    { class: "button-row" },
    html("a", link, say("room-steps.choose-keeper")),
    buttonFor({ text: say("room-steps.no-thanks"), onTap: decline }),
  );
  return html("li", {}, html("p", {}, say("room-steps.second-keeper")), buttons);
}
