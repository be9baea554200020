// The search box in a book's bar, and the list of what it finds in this book and the others.

import { fetchJson, sayFailure } from "../api/http.js";
import { html } from "../ui/dom.js";
import { joinWithDots, language, say } from "../words.js";
import { find, keywordsOf } from "./finding.js";
import { excerpt, marked, markPassage } from "./marking.js";

/** @import { Book, Passage } from "./finding.js" */

const LONGEST_QUERY = 80;
const MOST_SHOWN_OF_A_BOOK = 30;
/** In a link to another book, it has what was typed. */
const QUERY = "find";

export class Search {
  #box = html("input", {
    type: "search",
    placeholder: say("book.search"),
    "aria-label": say("book.search-all"),
    maxlength: LONGEST_QUERY,
    enterkeyhint: "search",
    autocapitalize: "none",
    autocomplete: "off",
  });
  #status = html("p", { role: "status" });
  #list = html("div");
  #results = html("div", { class: "results" }, this.#status, this.#list);
  #close = html("button", { type: "button" }, say("page.close"));
  element = html(
    "form",
    { class: "search", role: "search" },
    this.#box,
    this.#close,
    this.#results,
  );

  /** @type {Promise<Record<string, Book>> | undefined} Fetched when the box is first used. */
  #books;

  /** @param {string} game Whose book is open. */
  constructor(game) {
    this.game = game;
    this.#box.value = new URLSearchParams(location.search).get(QUERY) ?? "";
    for (const use of ["focus", "click", "input"]) {
      this.#box.addEventListener(use, () => this.#open());
    }
    this.#box.addEventListener("focus", () => this.#box.select());
    this.#close.addEventListener("click", () => this.#shut());
    this.element.addEventListener("submit", (submitting) => {
      submitting.preventDefault();
      // This also puts a phone's keyboard away.
      this.#list.querySelector("a")?.focus();
    });
    this.element.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.#shut();
    });
    for (const leaving of ["pointerdown", "focusin"]) {
      addEventListener(leaving, (event) => {
        if (!event.composedPath().includes(this.element)) this.#shut();
      });
    }
  }

  /** @param {Element} passage Where the page has opened. It is marked if a search led there. */
  markArrival(passage) {
    const address = new URL(location.href);
    if (!address.searchParams.has(QUERY)) return;
    markPassage(passage, this.#keywords);
    address.searchParams.delete(QUERY);
    history.replaceState(null, "", address);
  }

  get #keywords() {
    return keywordsOf(this.#box.value, say("book.fillers").split(" "));
  }

  async #open() {
    this.element.classList.add("open");
    try {
      this.#books ??= fetchJson("/book/passages.json");
      this.#show(await this.#books);
    } catch (error) {
      this.#books = undefined;
      this.#status.textContent = sayFailure(error);
    }
  }

  #shut() {
    this.element.classList.remove("open");
    this.#box.blur();
  }

  /** @param {Record<string, Book>} books */
  #show(books) {
    const keywords = this.#keywords;
    const games = [this.game, ...Object.keys(books).filter((game) => game !== this.game)];
    const finds = games.map((game) => ({ game, found: find(books[game], language, keywords) }));
    const count = finds.reduce((sum, { found }) => sum + found.length, 0);
    const summary = count > 0 ? say("book.found", { count }) : say("book.found-nothing");
    this.#status.textContent = keywords.length > 0 ? summary : say("book.search-about");
    this.#list.replaceChildren(
      ...finds.flatMap(({ game, found }) => (found.length ? this.#section(game, found) : [])),
    );
  }

  /** @param {string} game @param {Passage[]} found */
  #section(game, found) {
    const shown = found.slice(0, MOST_SHOWN_OF_A_BOOK);
    const part = { count: shown.length, total: found.length };
    const title = joinWithDots([
      say(`${game}.name`),
      part.count < part.total && say("book.best", part),
    ]);
    const items = shown.map((passage) => html("li", {}, this.#link(game, passage)));
    return [html("h2", {}, title), html("ol", {}, ...items)];
  }

  /** @param {string} game @param {Passage} passage */
  #link(game, { anchor, heading, kind, words }) {
    const keywords = this.#keywords;
    const query = new URLSearchParams({ [QUERY]: this.#box.value });
    const href = game === this.game ? `#${anchor}` : `/book/${game}?${query}#${anchor}`;
    const click = () => {
      const passage = game === this.game && document.getElementById(anchor);
      if (passage) markPassage(passage, keywords);
      this.#shut();
    };
    const above = kind === "heading" ? say("book.section") : heading;
    const parts =
      kind === "text" ? excerpt(words, keywords, language !== "en") : marked(words, keywords);
    const text = html("span", { class: kind }, ...parts);
    return html("a", { href, click }, above && html("small", {}, above), text);
  }
}
