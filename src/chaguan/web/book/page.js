// A game's book: its cover, its contents, its text, and the ways on from it.

import { fetchJson, sayFailure } from "../shell/api.js";
import { html } from "../shell/dom.js";
import { language } from "../shell/language.js";
import { needed } from "../shell/loading.js";
import { languageSwitch } from "../shell/settings.js";
import { say } from "../shell/words.js";
import { contents } from "./contents.js";
import { build } from "./text.js";

const game = location.pathname.split("/")[2];

function topBar() {
  const seal = html("span", { class: "seal", "aria-hidden": "true" }, "茶館");
  const home = html("a", { class: "home", href: "/" }, seal, say("book.home"));
  return html("header", {}, home, languageSwitch());
}

function lessonsLink() {
  return html("a", { class: "button primary", href: `/learn/${game}` }, say("book.learn"));
}

/** @param {Node | string} title @param {SVGElement} picture */
function titlePage(title, picture) {
  const kind = html("p", { class: "kind" }, say("book.kind"));
  const words = html("div", {}, kind, title, lessonsLink());
  return html("div", { class: "title-page" }, words, picture);
}

/** @param {string[]} games */
function shelf(games) {
  const others = games
    .filter((other) => other !== game)
    .map((other) => html("a", { class: "button", href: `/book/${other}` }, say(`${other}.name`)));
  return html(
    "footer",
    {},
    lessonsLink(),
    html("nav", { "aria-label": say("book.others") }, html("p", {}, say("book.others")), ...others),
  );
}

async function openBook() {
  const [{ games, text }, { draw }, { cover }] = await Promise.all([
    fetchJson(`/book/${game}/${language}.json`),
    needed(import(`../${game}/pictures.js`)),
    needed(import(`../${game}/cover.js`)),
  ]);
  const [title, ...rest] = build(text, draw);
  const article = html("article", {}, ...rest);
  document.title = say("book.title", { game: say(`${game}.name`) });
  const main = html("main", {}, titlePage(title, cover()), contents(article), article);
  document.body.append(main, shelf(games));
  // The browser looked for the anchor before the text had come.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

document.body.append(topBar());
openBook().catch((error) => document.body.append(html("p", { role: "alert" }, sayFailure(error))));
