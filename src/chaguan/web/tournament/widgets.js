// Choosing which round a page shows.

import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { oneTo } from "./wording.js";

/** @import { Following } from "./following.js" */

export class RoundChoice {
  #following;
  #unchosen;

  /**
   * @param {Following} following @param {() => void} onChange
   * @param {string} unchosen The words for choosing none.
   */
  constructor(following, onChange, unchosen = say("tournament.projector.follow")) {
    this.#following = following;
    this.#unchosen = unchosen;
    const label = say("tournament.column.round");
    this.element = html("select", { class: "choice", "aria-label": label, change: onChange });
    following.watch(() => this.#list());
  }

  /** Null if none is. */
  get chosen() {
    return Number(this.element.value) || null;
  }

  /** The one that is chosen, or else the one in play. */
  get round() {
    return this.chosen ?? this.#following.tournament.current;
  }

  #list() {
    const count = this.#following.tournament.rounds.length;
    if (this.element.length === count + 1) return;
    const { chosen } = this;
    const rounds = oneTo(count).map((round) =>
      html(
        "option",
        { value: round, selected: round === chosen },
        say("tournament.round", { round }),
      ),
    );
    this.element.replaceChildren(html("option", { value: "" }, this.#unchosen), ...rounds);
  }
}
