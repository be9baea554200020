// What all of a room's pages share: getting in, the header with the room's name, and the tabs.

import { sayFailure } from "../api/http.js";
import { createPage, showPageError } from "../club/layout.js";
import { currentAddress } from "../host.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announcements, closeDialogs } from "../ui/overlays.js";
import { say } from "../words.js";
import { arrive } from "./arrival.js";
import { roomPath } from "./links.js";
import { LiveRoom } from "./live-room.js";

const TABS = /** @type {const} */ ({
  play: { page: "", symbol: "teacup" },
  season: { page: "/season", symbol: "cup" },
  members: { page: "/members", symbol: "people" },
  settings: { page: "/settings", symbol: "settings" },
});

/**
 * Draw the frame, and wait until the visitor is in the room that the address names. Somebody who
 * cannot get in is told why, and for them this never settles.
 * @param {keyof typeof TABS} tab The tab that the page is under.
 * @returns {Promise<{live: LiveRoom, main: HTMLElement}>} `main` is empty, for the page to fill.
 */
export async function openRoomPage(tab) {
  const { header, main, retitle } = createPage(say("room-page.name"));
  const roomId = currentAddress().pathname.split("/")[2];
  const tabs = html("nav", { class: "room-tabs", "aria-label": say("room-page.name") });
  const problem = html("p", { class: "problem connection", role: "status" });
  /** @param {unknown} error */
  const refuse = (error) => {
    closeDialogs();
    tabs.remove();
    problem.remove();
    const instead = html("main");
    main.replaceWith(instead);
    showPageError(instead, sayFailure(error), { href: "/", text: say("page.home") });
    return new Promise(() => {});
  };
  const live = new LiveRoom(await arrive(roomId).catch(refuse), refuse);
  const draw = () => {
    const { me, room } = live;
    retitle(room.name, me ? say("room-page.you-are", me) : say("room-page.watching"));
    problem.textContent = live.connectionProblem;
  };
  live.watch(draw);
  draw();
  for (const [name, { page, symbol }] of Object.entries(TABS)) {
    const attributes = { href: roomPath(roomId, page), "aria-current": name === tab && "page" };
    tabs.append(html("a", attributes, icon(symbol), say(`room-page.tab.${name}`)));
  }
  header.after(tabs, problem, announcements);
  return { live, main };
}
