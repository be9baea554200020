// The dialogs that pass a table on: to somebody who will watch, or to one's own other device.

import { loadOnDemand } from "../loader/lazy.js";
import { loadSeat } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */

/**
 * A secret is undefined if the link has none, and null if it has been cut short.
 * @typedef {{id: string, invite?: string | null, seat?: string | null}} Link
 */

const WHOLE = /^[0-9a-f]{32}/;

/** @returns {Link} Whatever follows an id or a secret is a query or somebody's punctuation. */
export function readLink() {
  const escapedSigns = /%(23|26|3d)/g;
  const address = location.href.toLowerCase().replace(escapedSigns, decodeURIComponent);
  const place = location.pathname.split("/")[2];
  const id = place.toLowerCase().match(WHOLE)?.[0] ?? place;
  return { id, invite: secret(address, "invite"), seat: secret(address, "seat") };
}

/** @param {string} address @param {string} name */
function secret(address, name) {
  const fragment = address.split("#").slice(1).join("&");
  const mark = `${name}=`;
  const part = fragment.split("&").find((each) => each.startsWith(mark));
  if (part) return part.slice(mark.length).match(WHOLE)?.[0] ?? null;
  return fragment && mark.startsWith(fragment) ? null : undefined;
}

/** @param {string} id What is left in the address bar is the link for watching, and safe to pass on. */
export function dropSecrets(id) {
  history.replaceState(null, "", `/t/${id}`);
}

/** A link to the page that a tab already shows does not load it again. */
export function reloadForPastedLinks() {
  addEventListener("hashchange", () => location.hash && location.reload());
}

/** @param {Table} table */
export function linkButtons(table) {
  const watch = () => {
    const about = html("p", {}, say("link.watch-about"));
    openLink(say("link.watch"), about, `/t/${table.id}`);
  };
  const move = () => {
    const warning = html("p", { class: "problem" }, say("link.move-warning"));
    const about = html("div", {}, html("p", {}, say("link.move-about")), warning);
    openLink(say("link.move"), about, seatPath(table));
  };
  return html(
    "div",
    { class: "table-links" },
    buttonFor({ text: say("link.watch"), symbol: "eye", onTap: watch }),
    table.seat !== null && buttonFor({ text: say("link.move"), symbol: "phone", onTap: move }),
  );
}

/** @param {Table} table A host who is still waiting needs the invite on the other device too. */
function seatPath({ id, status }) {
  const { token, invite } = loadSeat(id) ?? {};
  return `/t/${id}#seat=${token}${invite && status === "waiting" ? `&invite=${invite}` : ""}`;
}

/** @param {string} title @param {Element} about @param {string} path */
async function openLink(title, about, path) {
  try {
    const { linkCard } = await loadOnDemand(import("../ui/link-card.js"));
    openDialog("link", title, [about, linkCard(path, title)]);
  } catch (error) {
    showError(error);
  }
}
