// The dialogs that pass a table on: to somebody who will watch, or to one's own other device.

import { html } from "./dom.js";
import { onDemand } from "./loading.js";
import { seatAt } from "./memory.js";
import { buttonFor, openDialog, showError } from "./overlays.js";
import { say } from "./words.js";

/** @import { Table } from "./types.js" */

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
  const { token, invite } = seatAt(id) ?? {};
  return `/t/${id}#seat=${token}${invite && status === "waiting" ? `&invite=${invite}` : ""}`;
}

/** @param {string} title @param {Element} about @param {string} path */
async function openLink(title, about, path) {
  try {
    const { linkCard } = await onDemand(import("./link-card.js"));
    openDialog("link", title, [about, linkCard(path, title)]);
  } catch (error) {
    showError(error);
  }
}
