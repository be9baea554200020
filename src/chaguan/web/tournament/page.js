// The start of every page of a tournament. The address says which one it is.

import { sayFailure } from "../api/http.js";
import { frame, turnAway } from "../club/frame.js";
import { takeKey } from "../club/keys.js";
import { loadOrReload } from "../loader/lazy.js";
import { say } from "../words.js";
import { Following } from "./following.js";

const page = frame(say("tournament.name"));
const link = takeKey("tournament");
const query = new URLSearchParams(location.search);

open().catch((error) => turnAway(page.main, sayFailure(error)));

async function open() {
  if (link.id === "new") return (await loadOrReload(import("./new-tournament.js"))).showForm(page);
  const following = await Following.start(link.id);
  page.header.after(following.warning);
  if (query.has("projector")) {
    return (await loadOrReload(import("./projector.js"))).project(page, following);
  }
  if (query.has("print")) {
    return (await loadOrReload(import("./printing.js"))).showPrints(page, following, link);
  }
  return (await loadOrReload(import("./overview.js"))).showOverview(page, following, link);
}
