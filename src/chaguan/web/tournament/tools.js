// The buttons of a tournament's page: those that everybody has, and the organiser's.

import { panel } from "../club/frame.js";
import { clubIcon } from "../club/icons.js";
import { pathTo } from "../club/keys.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog } from "../ui/overlays.js";
import { language, say } from "../words.js";
import { openAttendance } from "./attendance.js";
import { gapList } from "./gaps.js";
import { openRenaming, openSetUp } from "./mending.js";

/** @import { Following } from "./following.js" */
/** @import { Organiser } from "./organiser.js" */

/** @param {Following} following */
export function followersTools(following) {
  return html("div", { class: "tool-grid followers-tools unprinted" }, ...keylessTools(following));
}

/** @param {Organiser} organiser */
export function organisersTools(organiser) {
  const own = pathTo("tournament", organiser.following.id, organiser.token);
  const linkName = say("tournament.tools.organisers-link");
  const showLink = () => openLink(own, linkName, say("tournament.tools.organisers-about"));
  const tools = [
    button(say("tournament.edit.attend"), icon("people"), () => openAttendance(organiser)),
    button(say("tournament.edit.rename"), clubIcon("brush"), () => openRenaming(organiser)),
    button(say("tournament.edit.set-up"), icon("settings"), () => openSetUp(organiser)),
    button(linkName, icon("person"), showLink),
    ...keylessTools(organiser.following),
  ];
  const element = panel(
    undefined,
    html("h2", { class: "visually-hidden" }, say("tournament.tools.organiser")),
    html("div", { class: "tool-grid" }, ...tools),
    html("p", { class: "aside" }, say("tournament.tools.organiser-about")),
    gapList(organiser),
  );
  element.classList.add("organiser", "unprinted");
  return element;
}

/** @param {Following} following */
function keylessTools({ id, path }) {
  const own = pathTo("tournament", id);
  const share = () =>
    openLink(own, say("tournament.followers-link"), say("tournament.followers-about"));
  const wall = { href: `${own}?projector`, target: "_blank" };
  const file = { href: `${path}/standings.csv?language=${language}`, download: "" };
  return [
    link(say("tournament.tools.projector"), icon("eye"), wall),
    link(say("tournament.tools.print"), clubIcon("print"), { href: `${own}?print` }),
    button(say("tournament.tools.share"), icon("share"), share),
    link(say("tournament.tools.save"), icon("download"), file),
  ];
}

/** @param {string} words @param {Element} symbol @param {() => void} click */
function button(words, symbol, click) {
  return html("button", { class: "button", type: "button", click }, symbol, words);
}

/** @param {string} words @param {Element} symbol @param {Record<string, string>} attributes */
function link(words, symbol, attributes) {
  return html("a", { class: "button", ...attributes }, symbol, words);
}

/** @param {string} path @param {string} name @param {string} about */
function openLink(path, name, about) {
  openDialog("passed-on", name, [html("p", {}, about), linkCard(path, name)]);
}
