// The table of contents: beside the text if there is room, and otherwise folded into the bar.

import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** The width from which page.css sets the contents beside the text. */
const hasMargin = matchMedia("(min-width: 1000px)");

/** @param {HTMLElement} article @param {Element} home The link in the bar that they follow. */
export function addContents(article, home) {
  const headings = [...article.querySelectorAll("h2, h3")];
  const links = headings.map((heading) => {
    const words = heading.firstElementChild?.cloneNode(true).childNodes ?? [];
    return html("a", { class: heading.localName, href: `#${heading.id}` }, ...words);
  });
  const list = html("ol", {}, ...links.map((link) => html("li", {}, link)));
  const fold = html("details", {}, html("summary", {}, say("book.contents")), list);
  const nav = html("nav", { class: "contents", "aria-label": say("book.contents") }, fold);

  const settle = () => {
    fold.open = hasMargin.matches;
  };
  const place = () => {
    if (hasMargin.matches) article.before(nav);
    else home.after(nav);
    settle();
  };
  place();
  hasMargin.addEventListener("change", place);
  list.addEventListener("click", settle);
  addEventListener("pointerdown", (press) => press.composedPath().includes(nav) || settle());
  fold.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    settle();
    fold.querySelector("summary")?.focus();
  });
  addEventListener("scroll", () => markPlace(headings, links), { passive: true });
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
