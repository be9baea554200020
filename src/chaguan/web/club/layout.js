// What every page of the club has: a masthead, and a way to say why there is nothing to show.

import { languageSelect } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * Put the masthead and an empty `main` on the page. Its body has the class `club-page`.
 * @param {string} title
 * @param {Child[]} tools They stand before the switch of language.
 */
export function frame(title, ...tools) {
  const heading = html("h1", { dir: "auto" });
  const subtitle = html("p");
  const main = html("main");
  const isTheWayIn = location.pathname === "/club";
  const back = {
    href: isTheWayIn ? "/" : "/club",
    "aria-label": say(isTheWayIn ? "page.home" : "club.back"),
  };
  const header = html(
    "header",
    { class: "masthead" },
    html("a", { class: "seal", ...back }, "茶"),
    html("div", { class: "titles" }, heading, subtitle),
    ...tools,
    languageSelect(),
  );
  /** @param {string} text For the tab too. @param {Child[]} beneath */
  const retitle = (text, ...beneath) => {
    heading.textContent = text;
    subtitle.replaceChildren(...beneath.map((part) => part || ""));
    document.title = say("page.title", { game: text });
  };
  retitle(title);
  document.body.append(header, main);
  return { header, main, retitle };
}

/** @param {string | undefined} title @param {Child[]} content An ivory card. */
export function panel(title, ...content) {
  return html("section", { class: "panel" }, title && html("h2", {}, title), ...content);
}

/** @param {HTMLElement} main @param {string} why Why there is nothing to show. */
export function turnAway(main, why, way = { href: "/club", text: say("club.back") }) {
  const words = html("div", { role: "alert" }, html("p", {}, why));
  const back = html("a", { class: "button primary", href: way.href }, way.text);
  main.replaceChildren(html("div", { class: "page-message" }, words, back));
}
