// The home page's list of matches with a finished deal, and of the records that were opened here.

import { FileOpener, listedFiles } from "../review/files.js";
import { cardOfFile, cardOfSeat } from "../review/match-cards.js";
import { loadSeat, pastSeats } from "../storage.js";
import { downloadLink } from "../table/score.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say, sayDate } from "../words.js";
import { deletions, showRemoved } from "./removed-card.js";

/** @import { Card } from "../review/match-cards.js" */

const SHOWN_AT_FIRST = 3;
const SHOWN_BY_EACH_TAP = 24;

const opener = new FileOpener();
const listing = html("div", { class: "listing" });
const header = html("header", {}, html("h2", {}, say("past.title")), opener.button);
export const pastMatches = html("section", { class: "past-matches" }, header, opener.news, listing);

let shown = SHOWN_AT_FIRST;

deletions.addEventListener("deleted", listPastMatches);

/** Draw the list, and return all its cards, the newest first. @returns {Promise<Card[]>} */
export async function listPastMatches() {
  const files = await listedFiles();
  const cards = [...pastSeats().map(cardOfSeat), ...files.map(cardOfFile)];
  cards.sort((one, other) => other.opened - one.opened);
  const count = cards.length - shown;
  const more = buttonFor({ text: say("past.older", { count }), onTap: showMore });
  const list = html("ul", {}, ...cards.slice(0, shown).map(listItem));
  listing.replaceChildren(
    cards.length ? list : html("p", { class: "none" }, say("past.none")),
    ...(count > 0 ? [more] : []),
  );
  return cards;
}

async function showMore() {
  const firstNew = shown;
  shown += SHOWN_BY_EACH_TAP;
  const cards = await listPastMatches();
  focusOn(cards[firstNew]);
}

/** @param {Card | undefined} card */
function focusOn(card) {
  const links = [...listing.querySelectorAll("a")];
  links.find((link) => link.href.endsWith(`/review/${card?.id}`))?.focus();
}

/** @param {Card} card */
function listItem(card) {
  const named = { game: card.title, when: sayDate(card.opened) };
  const bringBack = async () => {
    await card.strikeOff(false);
    await listPastMatches();
    focusOn(card);
  };
  // Until the page is left, a match that was removed by mistake can be brought back.
  const remove = async () => {
    await card.strikeOff(true);
    const match = { game: card.title, seat: loadSeat(card.id) };
    showRemoved(item, match, bringBack);
  };
  const item = html(
    "li",
    {},
    html(
      "a",
      { href: `/review/${card.id}` },
      html("span", { class: "visually-hidden" }, say("review.open")),
      html("strong", {}, card.title),
      html("small", {}, named.when),
      ...card.lines.map((line) => html("span", {}, line)),
    ),
    card.canBeSaved &&
      downloadLink(card, iconAttributes(say("past.download", named)), icon("download")),
    html("button", { ...iconAttributes(say("past.remove", named)), click: remove }, icon("close")),
  );
  return item;
}

/** @param {string} label @returns {Record<string, string>} */
function iconAttributes(label) {
  return { class: "close", "aria-label": label, title: label };
}
