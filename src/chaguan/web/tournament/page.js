// The entry point of a tournament's pages. It loads the view that the address asks for.

import { Refusal, sayFailure } from "../api/http.js";
import { createPage, showPageError } from "../club/layout.js";
import { showGone } from "../club/removing.js";
import { readLink } from "../club/visited.js";
import { currentAddress } from "../host.js";
import { loadOrReload } from "../loader/lazy.js";
import { closeDialogs } from "../ui/overlays.js";
import { say } from "../words.js";
import { LiveTournament } from "./live-tournament.js";

/** @import { Tournament } from "./types.js" */

const page = createPage(say("tournament.name"));
const link = readLink("tournament");
const query = currentAddress().searchParams;

open().catch((error) => {
  if (error instanceof Refusal) showWhyGone(error);
  else showPageError(page.main, sayFailure(error));
});

/** @param {Refusal} why @param {Tournament} [shown] */
function showWhyGone(why, shown) {
  closeDialogs();
  // A view's own layout, such as the projector's, would hide the message.
  document.body.classList.remove("projector", "print-view");
  page.main.className = "";
  const room = shown?.room ?? null;
  showGone(page.main, { kind: "tournament", id: link.id, room }, why, shown !== undefined);
}

async function open() {
  if (link.id === "new") return (await loadOrReload(import("./new-tournament.js"))).showForm(page);
  const live = await LiveTournament.start(link.id, showWhyGone);
  live.watch(() => page.leadBackTo(live.tournament.room));
  page.header.after(live.warning);
  if (query.has("projector")) {
    return (await loadOrReload(import("./projector.js"))).showProjector(page, live);
  }
  if (query.has("print")) {
    return (await loadOrReload(import("./print.js"))).showPrintView(page, live, link);
  }
  return (await loadOrReload(import("./overview.js"))).showOverview(page, live, link);
}
