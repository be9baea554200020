// A table's links: parsing the one that opened the page, as a chat app may have left it, and the
// dialogs that share one with a spectator or with one's own other device.

import { currentAddress, pocket, replaceAddress } from "../host.js";
import { loadOnDemand } from "../loader/lazy.js";
import { loadSeat } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * A secret is undefined if the link has none, and null if it has been cut short.
 * @typedef {{id: string, invite?: string | null, seat?: string | null, take?: string | null}} Link
 */

const WHOLE_ID = /^[0-9a-f]{32}/;

/** Parse the page's address, ignoring punctuation after an id or secret. @returns {Link} */
export function parseLink() {
  const escapedSigns = /%(23|26|3d)/g;
  const { href, pathname } = currentAddress();
  const address = href.toLowerCase().replace(escapedSigns, decodeURIComponent);
  const place = pathname.split("/")[2];
  const id = place.toLowerCase().match(WHOLE_ID)?.[0] ?? place;
  const [invite, seat, take] = ["invite", "seat", "take"].map((name) => secretIn(address, name));
  return { id, invite, seat, take };
}

/** @param {string} address @param {string} name */
function secretIn(address, name) {
  const fragment = address.split("#").slice(1).join("&");
  const mark = `${name}=`;
  const part = fragment.split("&").find((each) => each.startsWith(mark));
  if (part) return part.slice(mark.length).match(WHOLE_ID)?.[0] ?? null;
  return fragment && mark.startsWith(fragment) ? null : undefined;
}

/** Leave only the link for watching in the address bar: it is safe to share. @param {string} id */
export function dropSecrets(id) {
  replaceAddress(`/t/${id}`);
}

/** Reload when only the `#` part changes, which a browser does not do by itself. */
export function reloadForPastedLinks() {
  addEventListener("hashchange", () => location.hash && location.reload());
}

/** @param {Table} table @param {Child} [further] A button to put after them. */
export function linkButtons(table, further) {
  const { room } = table;
  // A room's member has a personal link for another device.
  const canMove = table.seat !== null && !table.isShared && !room?.is_member;
  const title = say(room ? "room-table.link" : "link.watch");
  const watch = () => {
    const about = html("p", {}, say(room ? "room-table.link-about" : "link.watch-about"));
    openLink(title, about, `/t/${table.id}`);
  };
  const move = () => {
    const warning = html("p", { class: "problem" }, say("link.move-warning"));
    const about = html("div", {}, html("p", {}, say("link.move-about")), warning);
    openLink(say("link.move"), about, seatPath(table));
  };
  return html(
    "div",
    { class: "table-links" },
    buttonFor({ text: title, symbol: "eye", onTap: watch }),
    canMove && buttonFor({ text: say("link.move"), symbol: "phone", onTap: move }),
    further,
  );
}

/** Return a seat's link. A host who still waits needs the invite too. @param {Table} table */
function seatPath({ id, status }) {
  const { token, invite } = loadSeat(id) ?? {};
  return `/t/${id}#seat=${token}${invite && status === "waiting" ? `&invite=${invite}` : ""}`;
}

/** @param {string} title @param {Element} about @param {string} path */
export async function openLink(title, about, path) {
  try {
    if (pocket) {
      const { openNeedsServer } = await loadOnDemand(import("../pocket/needs-server.js"));
      openNeedsServer(title, say("pocket.server.for-table"));
      return;
    }
    const { linkCard } = await loadOnDemand(import("../ui/link-card.js"));
    openDialog("link", title, [about, linkCard(path, title)]);
  } catch (error) {
    showError(error);
  }
}
