// Showing where a search's keywords stand: in a short excerpt, and in the book's own text.

import { html } from "../ui/dom.js";
import { placesOf } from "./finding.js";

/** Of an excerpt, in Latin letters. A Chinese character takes the room of two. */
const LETTERS_BEFORE = 30;
const LETTERS_IN_ALL = 130;

/** @param {string} text @param {string[]} keywords @returns {(string | Element)[]} */
export function marked(text, keywords) {
  const parts = [];
  let done = 0;
  for (const { start, end } of placesOf(text, keywords)) {
    if (start < done) continue;
    // The rest of a word is marked with its beginning.
    const rest = /[a-z]/i.test(text[end - 1]) ? text.slice(end).search(/[^a-z]|$/) : 0;
    parts.push(text.slice(done, start), html("mark", {}, text.slice(start, end + rest)));
    done = end + rest;
  }
  return [...parts, text.slice(done)];
}

/** @param {string} text @param {string[]} keywords @param {boolean} isChinese */
export function excerpt(text, keywords, isChinese) {
  const [before, inAll] = [LETTERS_BEFORE, LETTERS_IN_ALL].map(
    (each) => each / (isChinese ? 2 : 1),
  );
  const first = placesOf(text, keywords).at(0)?.start ?? 0;
  let start = first < inAll / 2 || text.length <= inAll ? 0 : first - before;
  let end = start + inAll;
  if (!isChinese) {
    start = start && text.lastIndexOf(" ", start) + 1;
    end = end < text.length ? text.lastIndexOf(" ", end) : end;
  }
  const cut = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  return marked(cut, keywords);
}

/** @param {Element} passage It takes the marks from any other. @param {string[]} keywords */
export function markPassage(passage, keywords) {
  for (const earlier of document.querySelectorAll("article .found")) {
    earlier.classList.remove("found");
    for (const mark of earlier.querySelectorAll("mark")) mark.replaceWith(...mark.childNodes);
    earlier.normalize();
  }
  passage.classList.add("found");
  markWithin(passage, keywords);
}

/** @param {Element} element @param {string[]} keywords Pictures are left alone. */
function markWithin(element, keywords) {
  for (const child of [...element.childNodes]) {
    if (child instanceof Text) child.replaceWith(...marked(child.data, keywords));
    else if (child instanceof HTMLElement && child.role !== "img") markWithin(child, keywords);
  }
}
