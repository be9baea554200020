// A keeper's dialogs for the invitation and the link for watching.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { askToChange, openForm } from "./forms.js";
import { sharedPath } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */

/** Show a shared link, which also turns it on. @param {LiveRoom} live @param {"join" | "watch"} link */
export async function openSharedLink(live, link) {
  const { secret } = await live.call("/links", { body: { link } });
  const name = say(`shared-link.${link}.name`);
  const about = html("p", {}, say(`shared-link.${link}.about`));
  const card = linkCard(sharedPath(live.id, link, secret), name);
  const withdraw = () => {
    dialog.close();
    askToWithdraw(live, link);
  };
  const buttons = [
    buttonFor({ text: say("shared-link.withdraw"), onTap: withdraw }),
    buttonFor({ text: say("room-page.done"), onTap: () => dialog.close() }),
  ];
  const dialog = openDialog("shared-link", name, [about, card], buttons);
}

/** Show the link for watching, after a question if the room is private so far. @param {LiveRoom} live */
export function openWatchingLink(live) {
  if (live.room.is_watchable) return openSharedLink(live, "watch");
  const form = {
    title: say("shared-link.watch.question"),
    content: [say("shared-link.watch.about")],
    action: say("member-question.make-link"),
  };
  return openForm(form, () => openSharedLink(live, "watch"));
}

/** @param {LiveRoom} live @param {"join" | "watch"} link */
function askToWithdraw(live, link) {
  const form = {
    title: say(`shared-link.${link}.withdraw`),
    content: [say(`shared-link.${link}.withdraw-about`)],
    action: say("shared-link.withdraw"),
  };
  askToChange(live, form, () => ({ do: "withdraw-link", link }));
}
