// The replay's header, which chooses the deal, the seat, and whether the hands are open.

import { leadToRoom } from "../room/links.js";
import { buttonFor, homeLink, select, subtitle } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { briefFindings, scoreFor } from "./format.js";

/** @import { MatchReview } from "./reviews.js" */
/** @import { Timeline } from "./source.js" */
/** @import { PastMatch, Place } from "./types.js" */

export class Heading {
  #wayOut = homeLink();
  #title = html("h1", {}, say("review.open"));
  #deal = select([], undefined, String);
  #seat = select([], undefined, String);
  #nav = html("nav", { hidden: true });
  /** Covers the closed menu, which has room for a deal's name and score but not its findings. */
  #dealShown = html("span", { "aria-hidden": "true" });
  #choosers = html(
    "div",
    { class: "choosers", hidden: true },
    html("div", { class: "deals" }, this.#deal, this.#dealShown),
    html("div", {}, this.#seat),
  );
  element = html("header", { class: "top" }, this.#wayOut, this.#title, this.#choosers, this.#nav);

  /**
   * @param {Timeline} timeline @param {Place} place
   * @param {{move: (change: Partial<Place>) => void, openMoves: () => void}} page
   */
  show({ match, names, hasHands }, { deal, seat, handsOpen }, page) {
    const { game, options, results, room } = match;
    if (room) leadToRoom(this.#wayOut, room);
    const name = say(`${game}.name`);
    document.title = say("page.title", { game: `${say("review.open")} · ${name}` });
    const parts = [say("review.open"), say(`${game}.rules.${options.rules}`)];
    this.#title.replaceChildren(name, subtitle(parts));

    const deals = results.map(() => "");
    fillSelect(this.#deal, say("review.deal"), deals, deal - 1);
    fillSelect(this.#seat, say("review.seat"), names, seat);
    this.#deal.onchange = () => page.move({ deal: this.#deal.selectedIndex + 1, movesMade: 0 });
    this.#seat.onchange = () => page.move({ seat: this.#seat.selectedIndex });

    const onTap = () => page.move({ handsOpen: !handsOpen });
    const words = { text: say("review.hands"), label: say("review.all-hands") };
    const hands = buttonFor({ ...words, symbol: "eye", kind: "tool", onTap });
    hands.ariaPressed = String(handsOpen);
    hands.hidden = !hasHands;
    const moves = buttonFor({
      text: say("review.moves"),
      symbol: "moves",
      kind: "tool",
      onTap: page.openMoves,
    });
    moves.classList.add("opens-moves");
    const hadFocus = this.#nav.firstElementChild?.matches(":focus");
    this.#nav.replaceChildren(hands, moves);
    this.#nav.hidden = false;
    this.#choosers.hidden = false;
    if (hadFocus) hands.focus();
  }

  /**
   * Name each deal in the list, with its score and what the coach has found in it so far.
   * @param {PastMatch} match @param {MatchReview} review
   */
  nameDeals({ game, results }, { seat, reviews }) {
    for (const option of this.#deal.options) {
      const deal = say(`${game}.deal`, { deal: option.index + 1 });
      const score = scoreFor(results[option.index].scores, seat);
      const named = say("review.deal-and-score", { deal, score });
      const words = joinWithDots([named, briefFindings(reviews[option.index])]);
      if (option.selected) this.#dealShown.textContent = named;
      // A list that is open would flicker at every change.
      if (option.text !== words) option.text = words;
    }
  }
}

/**
 * Fill a menu with choices.
 * @param {HTMLSelectElement} control @param {string} label @param {string[]} choices
 * @param {number} chosen
 */
function fillSelect(control, label, choices, chosen) {
  control.ariaLabel = label;
  control.replaceChildren(...choices.map((choice) => html("option", {}, choice)));
  control.selectedIndex = chosen;
}
