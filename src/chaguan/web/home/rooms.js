// The home page's list of this browser's rooms, and its ways to make one.

import { memberships } from "../api/memberships.js";
import { pocket } from "../host.js";
import { loadOnDemand } from "../loader/lazy.js";
import { roomPath } from "../room/links.js";
import { html, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Membership } from "../api/memberships.js" */

export const yourRooms = html("section", { class: "your-rooms" });

export function listRooms() {
  const rooms = memberships().filter(({ isMissing }) => !isMissing);
  const list = html("ul", {}, ...rooms.map((room) => html("li", {}, roomCard(room))));
  const heading = html("h2", {}, say("home-rooms.title", { count: rooms.length }));
  redraw(yourRooms, ...(rooms.length > 0 ? [heading, list] : []));
}

/** @param {Membership} membership */
function roomCard({ id, name, role, memberName }) {
  const asMember = memberName && say("room-page.you-are", { name: memberName });
  const who = role === "watcher" ? say("room-page.watching") : asMember;
  const words = html("span", {}, html("bdi", {}, name), html("small", {}, who));
  return html("a", { href: roomPath(id) }, icon("people"), words, icon("forward"));
}

/** Return the header's button. It shares a row, so that the games stay where they are. */
export function newRoomButton() {
  const words = [icon("people"), say("new-room.name")];
  if (!pocket) return html("a", { class: "button new-room", href: "/room/new" }, ...words);
  const explain = async () => {
    const { openNeedsServer } = await loadOnDemand(import("../pocket/needs-server.js"));
    openNeedsServer(say("new-room.name"), say("new-room.about"), say("new-room.needs-server"));
  };
  const click = () => explain().catch(showError);
  return html("button", { class: "button new-room", type: "button", click }, ...words);
}
