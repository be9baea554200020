// A game's book: its cover, its contents, its text, and the ways on from it.

import { fetchJson, sayFailure } from "../api/http.js";
import { loadPictures } from "../game-client/load.js";
import { loadOrReload } from "../loader/lazy.js";
import { languageSelect } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { language, say } from "../words.js";
import { addContents } from "./contents.js";
import { Search } from "./search.js";
import { build } from "./text.js";

/** A passage that shows no more than this below the bar has been read. */
const SLIVER_PX = 16;

const game = location.pathname.split("/")[2];
const seal = html("span", { class: "seal", "aria-hidden": "true" }, "茶館");
const home = html("a", { class: "home", href: "/" }, seal, html("span", {}, say("book.home")));
const search = new Search(game);
const bar = html("header", {}, home, search.element, languageSelect());

/** The page loads again in the new language, and must open at the passage that was being read. */
function notePassage() {
  const top = bar.getBoundingClientRect().bottom + SLIVER_PX;
  const passages = [...document.querySelectorAll("article [id]")];
  const reading = passages.find((passage) => passage.getBoundingClientRect().bottom > top);
  const isAtTitle = reading === passages[0];
  history.scrollRestoration = "manual";
  history.replaceState(null, "", reading && !isAtTitle ? `#${reading.id}` : location.pathname);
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
  const [{ games, text }, { bookPicture, cover }] = await Promise.all([
    fetchJson(`/book/${game}/${language}.json`),
    loadOrReload(loadPictures(game)),
  ]);
  const [title, ...rest] = build(text, bookPicture);
  const article = html("article", {}, ...rest);
  document.title = say("book.title", { game: say(`${game}.name`) });
  const main = html("main", {}, titlePage(title, cover()), article);
  addContents(article, home);
  document.body.append(main, shelf(games));
  // The browser looked for the anchor before the text had come.
  const passage = document.getElementById(location.hash.slice(1));
  passage?.scrollIntoView();
  if (passage) search.markArrival(passage);
  history.scrollRestoration = "auto";
}

bar.addEventListener(
  "change",
  ({ target }) => target instanceof HTMLSelectElement && notePassage(),
  { capture: true },
);
document.body.append(bar);
openBook().catch((error) => document.body.append(html("p", { role: "alert" }, sayFailure(error))));
