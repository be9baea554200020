// A room's settings: the member's own, this device's, and for a keeper the room's.

import { membershipOf } from "../api/memberships.js";
import { panel } from "../club/layout.js";
import { html, redraw } from "../ui/dom.js";
import { largeTextField } from "../ui/text-size.js";
import { say } from "../words.js";
import { actionList } from "./actions.js";
import { forgetRoom } from "./forget.js";
import { askToChange, openForm, switchField, titleField } from "./forms.js";
import { ownActions } from "./member-actions.js";
import { openSharedLink, openWatchingLink } from "./shared-links.js";

/** @import { RoomPage } from "./frame.js" */
/** @import { LiveRoom } from "./live-room.js" */

/** @param {RoomPage} page */
export function showTab(page) {
  const { live, main } = page;
  const room = html("div");
  const draw = () => redraw(room, live.isKeeper ? keepersPanel(page) : keepersNamed(live));
  live.watch(draw);
  draw();
  const forget = {
    text: say("room-settings.forget"),
    about: say("room-settings.forget-about"),
    onTap: () => askToForget(page),
  };
  const own = live.me && panel(say("room-settings.you"), actionList(ownActions(page, live.me)));
  const device = panel(say("room-settings.device"), largeTextField(), actionList([forget]));
  main.append(
    html("div", { class: "column" }, own, device),
    html("div", { class: "column" }, room),
  );
}

/** @param {LiveRoom} live */
function keepersNamed(live) {
  const names = live.present.filter(({ role }) => role === "keeper").map(({ name }) => name);
  return panel(say("room-settings.room"), html("p", {}, say("room-settings.kept-by", { names })));
}

/** @param {RoomPage} page */
function keepersPanel(page) {
  const { live } = page;
  const { is_joinable, is_watchable } = live.room;
  const actions = actionList([
    {
      text: say("shared-link.join.name"),
      about: say(is_joinable ? "shared-link.join.on" : "shared-link.join.off"),
      onTap: () => openSharedLink(live, "join"),
    },
    {
      text: say("shared-link.watch.name"),
      about: say(is_watchable ? "shared-link.watch.on" : "shared-link.watch.off"),
      onTap: () => openWatchingLink(live),
    },
    { text: say("room-settings.rename"), onTap: () => askToRenameRoom(live) },
    {
      text: say("room-settings.delete"),
      about: say("room-settings.delete-about"),
      onTap: () => askToDeleteRoom(page),
    },
  ]);
  return panel(say("room-settings.room"), actions);
}

/** @param {LiveRoom} live */
function askToRenameRoom(live) {
  const title = titleField(say("new-room.title"), live.room.name);
  const form = {
    title: say("room-settings.rename"),
    content: [title.element],
    action: say("room-page.save"),
  };
  askToChange(live, form, () => ({ do: "rename-room", title: title.input.value }));
  title.input.focus();
}

/** @param {RoomPage} page */
function askToDeleteRoom({ live, end }) {
  const consent = switchField(say("room-settings.delete-consent"), "");
  const form = {
    title: say("room-page.delete-question", live.room),
    content: [
      html("p", { class: "problem" }, say("room-settings.delete-warning")),
      say("room-settings.export-first"),
      consent.element,
    ],
    action: say("room-settings.delete"),
  };
  const body = { do: "delete" };
  openForm(form, async (keyFor) => {
    if (!consent.input.checked) throw new Error(say("room-settings.no-consent"));
    await live.changeAndStop(body, keyFor(body));
    forgetRoom(live.id);
    end(say("room-settings.deleted"));
  });
}

/** @param {RoomPage} page */
function askToForget({ live, end }) {
  const isUnsaved = live.me && !membershipOf(live.id)?.isLinkSaved;
  const warning = say(live.isOnlyKeeper ? "room-steps.only-keeper" : "room-settings.unsaved");
  const form = {
    title: say("room-settings.forget-question"),
    content: [
      say(live.me ? "room-settings.still-member" : "room-settings.watch-again"),
      isUnsaved && html("p", { class: "problem" }, warning),
      say("room-settings.history"),
    ],
    action: say("room-settings.forget-action"),
  };
  openForm(form, async () => {
    forgetRoom(live.id);
    end(say("room-settings.forgotten"));
  });
}
