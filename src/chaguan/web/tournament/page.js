// The start of every page of a tournament. The address says which one it is.

import { frame, turnAway } from "../club/frame.js";
import { takeKey } from "../club/keys.js";
import { sayFailure } from "../shell/api.js";
import { needed } from "../shell/loading.js";
import { say } from "../shell/words.js";
import { Following } from "./following.js";

const page = frame(say("tournament.name"));
const link = takeKey("tournament");
const query = new URLSearchParams(location.search);

open().catch((error) => turnAway(page.main, sayFailure(error)));

async function open() {
  if (link.id === "new") return (await needed(import("./new-tournament.js"))).showForm(page);
  const following = await Following.start(link.id);
  page.header.after(following.warning);
  if (query.has("projector")) {
    return (await needed(import("./projector.js"))).project(page, following);
  }
  if (query.has("print")) {
    return (await needed(import("./printing.js"))).showPrints(page, following, link);
  }
  return (await needed(import("./overview.js"))).showOverview(page, following, link);
}
