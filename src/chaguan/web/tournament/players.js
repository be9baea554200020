// Finding a player by name, and showing their next table and their results.

import { panel } from "../club/layout.js";
import { loadSetting, saveSetting } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html, redraw } from "../ui/dom.js";
import { formatSigned, say } from "../words.js";
import { byName, nameOf, seatName, tablePoints } from "./format.js";
import { seatOf, tablePath, whyUnseated } from "./seating.js";
import { figuresTable, MAX_NAME_LENGTH } from "./widgets.js";

/** @import { LiveTournament } from "./live-tournament.js" */
/** @import { Round, Tournament } from "./types.js" */

const MAX_MATCHES = 8;
const COLUMNS = ["round", "table", "seat", "points", "score"];
const CHINESE = /\p{Script=Han}/u;
/** The share of the typed n-grams that a name in letters must have. It allows one typo in three. */
const LEAST_IN_COMMON = 0.4;
/** Beside the nearest name, those that come this close to it are offered too. */
const NEARLY_AS_NEAR = 0.75;

/** @param {string} text */
function addStyleRule(text) {
  const [styles] = document.styleSheets;
  const place = styles.insertRule(text, styles.cssRules.length);
  return /** @type {CSSStyleRule} */ (styles.cssRules[place]);
}

/** The panel in which a player finds their name. The browser remembers it for this tournament. */
export class PlayerFinder {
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
  /** The full list, since the two Chinese scripts may write a name with no character in common. */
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
  #live;
  /** The CSS rule that highlights the player's lines wherever they are drawn. */
  #highlight = addStyleRule("[data-player] { background: var(--own-line); }");
  #settingName;
  /** @type {number | null} */
  #player;
  /** Until then, a room's member is shown their own tables. */
  #hasChosen;

  /** @param {LiveTournament} live */
  constructor(live) {
    this.#live = live;
    this.#settingName = `player-in-${live.id}`;
    this.#player = loadSetting(this.#settingName, null);
    this.#hasChosen = this.#player !== null;
    this.element.classList.add("finder", "unprinted");
    live.watch(() => this.#draw());
  }

  /** @param {number | null} player */
  #choose(player) {
    this.#player = player;
    this.#hasChosen = true;
    saveSetting(this.#settingName, player);
    this.#text.value = "";
    this.#everybody.open = false;
    this.#draw();
    (player === null ? this.#text : this.#heading).focus();
  }

  #draw() {
    const { tournament, id } = this.#live;
    const player = this.#hasChosen ? this.#player : this.#live.ownPlayer;
    const isKnown = player !== null && player in tournament.names;
    this.#highlight.selectorText = `[data-player="${player}"]`;
    this.#text.hidden = isKnown;
    this.#everybody.hidden = !this.#text.value.trim();
    this.#other.hidden = this.#rounds.hidden = !isKnown;
    redraw(this.#heading, isKnown ? tournament.names[player] : say("tournament.find.title"));
    redraw(this.#found, ...(isKnown ? [nextTableCard(tournament, id, player)] : this.#matches()));
    redraw(this.#names, this.#everybody.open && this.#buttons(byName(tournament)));
    redraw(this.#results, isKnown && resultsTable(tournament, id, player));
  }

  #matches() {
    const { tournament } = this.#live;
    if (!this.#text.value.trim()) return [];
    const { places, isExact } = searchNames(this.#text.value, tournament.names);
    if (places.length === 0) return [html("p", {}, say("tournament.find.nobody"))];
    const buttons = this.#buttons(places.slice(0, MAX_MATCHES));
    if (!isExact) return [html("p", {}, say("tournament.find.nearest")), buttons];
    const count = places.length - MAX_MATCHES;
    const more = count > 0 && html("p", { class: "aside" }, say("tournament.find.more", { count }));
    return [buttons, more];
  }

  /** @param {number[]} players */
  #buttons(players) {
    const buttons = players.map((player) => {
      const click = () => this.#choose(player);
      const attributes = { class: "button", type: "button", "data-key": player, click };
      return html("button", attributes, nameOf(this.#live.tournament, player));
    });
    return html("div", { class: "button-row" }, ...buttons);
  }
}

/** @param {Tournament} tournament @param {string} id @param {number} player */
export function nextTableCard(tournament, id, player) {
  const { rounds, current, names, standings, is_over } = tournament;
  const card = html("div", { class: "next-table" });
  for (let round = current; round <= rounds.length && !is_over; round += 1) {
    const place = seatOf(rounds[round - 1], player);
    if (rounds[round - 1].byes.includes(player)) {
      card.append(html("p", {}, say("tournament.find.sits-out", { round })));
    }
    if (!place || ["over", "waived"].includes(place.table.state)) continue;
    const others = place.table.players.filter((each) => each !== player).map((each) => names[each]);
    const link = { href: tablePath(tournament, id, round, place.number), "data-key": "next" };
    card.append(
      html("a", link, say("tournament.find.next", { round, table: place.number })),
      html("p", {}, say("tournament.find.seat", { seat: seatName(tournament, place.seat) })),
      html("p", {}, say("tournament.find.with", { names: others })),
    );
    break;
  }
  if (!card.querySelector("a")) card.append(html("p", {}, say("tournament.find.no-more")));
  const rank = standings.find((row) => row.player === player)?.rank;
  const count = standings.filter((row) => row.rank !== null).length;
  if (rank) card.append(html("p", {}, say("tournament.find.rank", { rank, count })));
  return card;
}

/** @param {Tournament} tournament @param {string} id @param {number} player */
export function resultsTable(tournament, id, player) {
  /** @param {Round} round @param {number} number */
  const cells = (round, number) => {
    const place = seatOf(round, player);
    if (!place) return [whyUnseated(round, player), "", "", ""];
    const { points, scores } = place.table;
    const link = {
      href: tablePath(tournament, id, number, place.number),
      "aria-label": say("tournament.place", { round: number, table: place.number }),
      "data-key": number,
    };
    return [
      html("a", link, say("tournament.table", { table: place.number })),
      seatName(tournament, place.seat),
      points.length > 0 && tablePoints(points[place.seat]),
      scores.length > 0 && formatSigned(scores[place.seat]),
    ];
  };
  const lines = tournament.rounds.map((round, index) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(index + 1)),
      ...cells(round, index + 1).map((cell) => html("td", {}, cell)),
    ),
  );
  const headings = COLUMNS.map((column) =>
    html("th", { scope: "col" }, say(`tournament.column.${column}`)),
  );
  return figuresTable("by-round", headings, lines);
}

/**
 * Find the names that contain the typed text or, if none does, the nearest: one in the other
 * Chinese script, say, or with a typo.
 * @param {string} typed @param {string[]} names
 * @returns {{places: number[], isExact: boolean}} Indexes in `names`, the likeliest first.
 */
function searchNames(typed, names) {
  const wanted = normalise(typed);
  const listed = names.map(normalise);
  // Whoever is called Li must be found among any number of Lings and Alices.
  const all = [...names.keys()].sort((one, other) => listed[one].length - listed[other].length);
  const exact = all.filter((place) => listed[place].includes(wanted));
  if (exact.length > 0) return { places: exact, isExact: true };

  const ngrams = ngramsOf(wanted);
  const shared = listed.map((name) => ngrams.filter((ngram) => name.includes(ngram)).length);
  const least = CHINESE.test(wanted) ? 1 : LEAST_IN_COMMON * ngrams.length;
  const enough = Math.max(least, NEARLY_AS_NEAR * Math.max(...shared));
  const near = all.filter((place) => shared[place] >= enough);
  return { places: near.sort((one, other) => shared[other] - shared[one]), isExact: false };
}

/** List each character and each adjacent pair, so order counts. @param {string} text */
function ngramsOf(text) {
  const characters = [...text];
  const pairs = characters.slice(1).map((character, index) => characters[index] + character);
  return [...new Set([...characters, ...pairs])];
}

/** Remove case, accents and spaces. @param {string} name */
function normalise(name) {
  return name
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();
}
