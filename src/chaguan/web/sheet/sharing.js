// A sheet's two links: one for whoever follows it, and one that lets its holder write.

import { pathTo } from "../club/keys.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { LiveSheet } from "./live-sheet.js" */

/** @param {LiveSheet} live */
export function openSharing(live) {
  const title = say("sheet-page.share.follow");
  const about = html("p", {}, say("sheet-page.share.follow-about"));
  const onTap = () => openKeepersLink(live);
  const keepers = buttonFor({ text: say("sheet-page.share.keep"), symbol: "phone", onTap });
  const card = linkCard(pathTo("sheet", live.id), title);
  openDialog("link", title, [about, card], live.sheet.may_write ? [keepers] : []);
}

/** @param {LiveSheet} live */
function openKeepersLink({ id, token, organisersKey }) {
  const title = say("sheet-page.share.keep");
  // That key would open the whole tournament, and not just this table's sheet.
  if (token === organisersKey) {
    openDialog("link", title, [html("p", {}, say("sheet-page.share.by-organiser"))]);
    return;
  }
  openDialog("link", title, [
    html("p", {}, say("sheet-page.share.keep-about")),
    html("p", { class: "problem" }, say("sheet-page.share.warning")),
    linkCard(pathTo("sheet", id, token), title),
  ]);
}
