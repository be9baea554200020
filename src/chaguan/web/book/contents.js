// The table of contents: beside the text if there is room, and otherwise folded above it.

import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";

/** The width from which page.css sets the contents beside the text. */
const hasMargin = matchMedia("(min-width: 1000px)");

/** @param {HTMLElement} article */
export function contents(article) {
  const headings = [...article.querySelectorAll("h2, h3")];
  const links = headings.map((heading) => {
    const words = heading.firstElementChild?.cloneNode(true).childNodes ?? [];
    return html("a", { class: heading.localName, href: `#${heading.id}` }, ...words);
  });
  const list = html("ol", {}, ...links.map((link) => html("li", {}, link)));
  const fold = html("details", {}, html("summary", {}, say("book.contents")), list);

  const settle = () => {
    fold.open = hasMargin.matches;
  };
  settle();
  hasMargin.addEventListener("change", settle);
  list.addEventListener("click", settle);
  fold.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    settle();
    fold.querySelector("summary")?.focus();
  });
  addEventListener("scroll", () => markPlace(headings, links), { passive: true });
  return html("nav", { class: "contents", "aria-label": say("book.contents") }, fold);
}

/** @param {Element[]} headings @param {Element[]} links */
function markPlace(headings, links) {
  const reached = headings.findLastIndex(
    (heading) => heading.getBoundingClientRect().top < innerHeight / 4,
  );
  for (const [place, link] of links.entries()) {
    link.ariaCurrent = place === reached ? "location" : null;
  }
}
