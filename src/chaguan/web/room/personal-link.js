// A member's own link, and the ways to keep it where no browser can forget it.

import { updateMembership } from "../api/memberships.js";
import { currentAddress, replaceAddress } from "../host.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog } from "../ui/overlays.js";
import { say, withEmphasis } from "../words.js";
import { sharedPath, tidyAddress } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */

/**
 * Urge the member to save their link. For as long as this is open, the link is the page's address,
 * so that a bookmark, the home screen and a chat app's "Open in browser" all take it along.
 * @param {LiveRoom} live
 */
export function openPersonalLink(live) {
  const { id, token, me } = live;
  if (!me || !token) return;
  const { pathname, search } = currentAddress();
  const path = sharedPath(id, "me", token);
  const confirm = () => {
    updateMembership(id, { isLinkSaved: true });
    dialog.close();
  };
  const ways = ["send", "browser", "bookmark"].map((way) =>
    html("li", {}, ...withEmphasis(say(`personal-link.way.${way}`))),
  );
  const content = [
    html("p", {}, say("personal-link.about")),
    ...warningAndCard(path, me.name),
    html("ul", { class: "bulleted" }, ...ways),
  ];
  const dialog = openDialog("personal-link", say("personal-link.title"), content, [
    buttonFor({ text: say("personal-link.later"), onTap: () => dialog.close() }),
    buttonFor({ text: say("personal-link.saved"), symbol: "tick", onTap: confirm }),
  ]);
  replaceAddress(path);
  dialog.addEventListener("close", () => {
    replaceAddress(pathname + search);
    tidyAddress(id);
    live.notify();
  });
}

/**
 * Show anybody's personal link, with a note if one is given.
 * @param {string} path @param {string} name @param {string} [note]
 */
export function showPersonalLink(path, name, note) {
  const content = warningAndCard(path, name);
  const title = say("personal-link.of", { name });
  const done = buttonFor({ text: say("room-page.done"), onTap: () => dialog.close() });
  const about = note && html("p", {}, note);
  const dialog = openDialog("personal-link", title, [about, ...content], [done]);
}

/** @param {string} path @param {string} name */
function warningAndCard(path, name) {
  const warning = html("strong", {}, say("personal-link.warning"));
  return [
    html("p", { class: "problem" }, say("personal-link.whoever", { name }), html("br"), warning),
    linkCard(path, say("personal-link.of", { name })),
  ];
}
