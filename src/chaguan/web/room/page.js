// The entry point of a room's own pages. It loads the one that the address asks for.

import { currentAddress } from "../host.js";
import { loadOrReload } from "../loader/lazy.js";
import { openRoomPage } from "./frame.js";

const [, , id, tab] = currentAddress().pathname.split("/");

open();

async function open() {
  if (id === "new") return (await loadOrReload(import("./new-room.js"))).showNewRoom();
  if (tab === "members") return show("members", import("./members-tab.js"));
  if (tab === "settings") return show("settings", import("./settings-tab.js"));
  return show("play", import("./play-tab.js"));
}

/**
 * @param {"play" | "members" | "settings"} name
 * @param {Promise<{showTab: (page: import("./frame.js").RoomPage) => void}>} loading
 */
async function show(name, loading) {
  const [page, { showTab }] = await Promise.all([openRoomPage(name), loadOrReload(loading)]);
  page.main.classList.add(`${name}-tab`);
  showTab(page);
}
