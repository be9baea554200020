// Finding one's own name. This browser remembers it for the rest of the tournament.

import { panel } from "../club/frame.js";
import { loadSetting, saveSetting } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { MAX_NAME_LENGTH } from "./forms.js";
import { search } from "./name-search.js";
import { roundByRound, whereNext } from "./player.js";
import { redraw } from "./redraw.js";
import { byName, nameOf } from "./wording.js";

/** @import { Following } from "./following.js" */

const MOST_MATCHES = 8;

/** @param {string} text */
function addStyleRule(text) {
  const [styles] = document.styleSheets;
  const place = styles.insertRule(text, styles.cssRules.length);
  return /** @type {CSSStyleRule} */ (styles.cssRules[place]);
}

export class Finder {
  #heading = html("h2", { tabindex: -1, dir: "auto" });
  #text = html("input", {
    type: "search",
    autocomplete: "off",
    maxlength: MAX_NAME_LENGTH,
    placeholder: say("tournament.find.hint"),
    "aria-label": say("tournament.find.title"),
    input: () => this.#draw(),
  });
  #other = buttonFor({ text: say("tournament.find.other"), onTap: () => this.#choose(null) });
  #found = html("div", { class: "stack", "aria-live": "polite" });
  #names = html("div");
  /** The two Chinese scripts may write a name with no character in common. */
  #everybody = html(
    "details",
    { toggle: () => this.#draw() },
    html("summary", {}, say("tournament.find.everybody")),
    this.#names,
  );
  #results = html("div");
  #rounds = html("details", {}, html("summary", {}, say("tournament.find.rounds")), this.#results);
  element = panel(
    undefined,
    html("div", { class: "panel-head" }, this.#heading, this.#other),
    this.#text,
    this.#found,
    this.#everybody,
    this.#rounds,
  );
  #following;
  /** It marks the player's lines wherever they are drawn. */
  #marking = addStyleRule("[data-player] { background: var(--own-line); }");
  #memory;
  /** @type {number | null} */
  #player;

  /** @param {Following} following */
  constructor(following) {
    this.#following = following;
    this.#memory = `player-in-${following.id}`;
    this.#player = loadSetting(this.#memory, null);
    this.element.classList.add("finder", "unprinted");
    following.watch(() => this.#draw());
  }

  /** @param {number | null} player */
  #choose(player) {
    this.#player = player;
    saveSetting(this.#memory, player);
    this.#text.value = "";
    this.#everybody.open = false;
    this.#draw();
    (player === null ? this.#text : this.#heading).focus();
  }

  #draw() {
    const { tournament, id } = this.#following;
    const player = this.#player;
    const isKnown = player !== null && player in tournament.names;
    this.#marking.selectorText = `[data-player="${player}"]`;
    this.#text.hidden = isKnown;
    this.#everybody.hidden = !this.#text.value.trim();
    this.#other.hidden = this.#rounds.hidden = !isKnown;
    redraw(this.#heading, isKnown ? tournament.names[player] : say("tournament.find.title"));
    redraw(this.#found, ...(isKnown ? [whereNext(tournament, id, player)] : this.#matches()));
    redraw(this.#names, this.#everybody.open && this.#buttons(byName(tournament)));
    redraw(this.#results, isKnown && roundByRound(tournament, id, player));
  }

  #matches() {
    const { tournament } = this.#following;
    if (!this.#text.value.trim()) return [];
    const { places, isExact } = search(this.#text.value, tournament.names);
    if (places.length === 0) return [html("p", {}, say("tournament.find.nobody"))];
    const buttons = this.#buttons(places.slice(0, MOST_MATCHES));
    if (!isExact) return [html("p", {}, say("tournament.find.nearest")), buttons];
    const count = places.length - MOST_MATCHES;
    const more = count > 0 && html("p", { class: "aside" }, say("tournament.find.more", { count }));
    return [buttons, more];
  }

  /** @param {number[]} players */
  #buttons(players) {
    const buttons = players.map((player) => {
      const click = () => this.#choose(player);
      const attributes = { class: "button", type: "button", "data-key": player, click };
      return html("button", attributes, nameOf(this.#following.tournament, player));
    });
    return html("div", { class: "button-row" }, ...buttons);
  }
}
