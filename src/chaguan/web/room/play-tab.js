// A room's first page: who is here, what is open, and the ways to start something.

import { panel } from "../club/layout.js";
import { loadOnDemand } from "../loader/lazy.js";
import { seasonAtAGlance } from "../season/glance.js";
import { buttonFor } from "../ui/controls.js";
import { html, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words.js";
import { attempt } from "./actions.js";
import { pathFromRoom } from "./links.js";
import { nextSteps } from "./next-steps.js";
import { openItems } from "./open-items.js";
import { ourRules } from "./our-rules.js";
import { openOneOffForm } from "./rules-form.js";
import { openSharedLink } from "./shared-links.js";

/** @import { RoomPage } from "./frame.js" */
/** @import { LiveRoom } from "./live-room.js" */

/** A club's evening would otherwise push the tables off a phone's screen. */
const MOST_NAMED_HERE = 12;

/** @param {RoomPage} page */
export function showTab({ live, main }) {
  // Each part is redrawn by itself, so that somebody's arrival disturbs no tap elsewhere.
  const parts = [hereNow, nextSteps, ourRules].map((draw) => {
    const place = html("div");
    const update = () => redraw(place, draw(live));
    live.watch(update);
    update();
    return place;
  });
  const [here, steps, rules] = parts;
  main.append(
    html("div", { class: "column" }, here, openItems(live), steps, rules),
    html("div", { class: "column" }, seasonAtAGlance(live), live.me && otherWays(live)),
  );
}

/** @param {LiveRoom} live */
function hereNow(live) {
  const others = live.room.here.filter((id) => id !== live.me?.id);
  const names = others.map((id) => html("li", {}, html("bdi", {}, live.person(id).name)));
  const unnamed = names.splice(MOST_NAMED_HERE).length;
  if (unnamed) names.push(html("li", {}, say("room-play.and-more", { count: unnamed })));
  const invite = buttonFor({
    text: say("room-play.invite"),
    symbol: "share",
    key: "invite",
    onTap: () => attempt(() => openSharedLink(live, "join")),
  });
  const nobody = html("p", {}, say(live.me ? "room-play.only-you" : "room-play.nobody-here"));
  const list = names.length > 0 ? html("ul", {}, ...names) : nobody;
  const who = html("div", {}, html("h2", {}, say("room-play.here")), list);
  return html("section", { class: "here-now" }, who, live.isKeeper && invite);
}

/** @param {LiveRoom} live */
function otherWays(live) {
  /** @param {"sheet" | "tournament"} kind @param {"sheet" | "cup"} symbol */
  const link = (kind, symbol) => {
    const href = pathFromRoom(live.id, `/club?room=${live.id}&new=${kind}`);
    return html("a", { class: "button", href }, icon(symbol), say(`room-play.new.${kind}`));
  };
  const oneOff = buttonFor({
    text: say("room-play.new.table"),
    symbol: "teacup",
    onTap: () => attempt(() => openOneOffForm(live)),
  });
  const ways = [oneOff, link("sheet", "sheet"), link("tournament", "cup"), bringInButton(live)];
  return panel(say("room-play.other-ways"), html("div", { class: "other-ways stack" }, ...ways));
}

/** @param {LiveRoom} live */
function bringInButton(live) {
  const open = async () => {
    const { BringInDialog, loadStyles } = await loadOnDemand(import("./bring-in/dialog.js"));
    await loadOnDemand(loadStyles());
    return new BringInDialog(live);
  };
  return buttonFor({ text: say("bring-in.title"), symbol: "file", onTap: () => attempt(open) });
}
