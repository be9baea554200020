// The fields that choose how a league table is ranked: by total, by average or by the best few.

import { randomKey } from "../api/http.js";
import { isInRange, numberBox, parseNumber, requireNumber } from "../club/number-box.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { League } from "./types.js" */

const WAYS = /** @type {const} */ (["total", "average", "best"]);
/** The server checks this limit too. */
const COUNTS = { low: 1, high: 1000 };

export class LeagueFields {
  #league;
  #box = numberBox({ maxlength: String(COUNTS.high).length });
  #label = html("span");
  #count = html("label", { class: "league-count" }, this.#label, this.#box);
  #about = html("p", { class: "aside" });
  #radios;

  /** @param {League} league @param {(league: League) => void} [onChange] */
  constructor(league, onChange = () => {}) {
    this.#league = league;
    /** @param {Partial<League>} change */
    const choose = (change) => {
      this.show({ ...this.#league, ...change });
      onChange(this.#league);
    };
    const name = randomKey();
    this.#radios = WAYS.map((by) =>
      html("input", { type: "radio", name, change: () => choose({ by }) }),
    );
    const chips = WAYS.map((by, place) =>
      html("label", { class: "chip" }, this.#radios[place], say(`season.way.${by}`)),
    );
    this.#box.addEventListener("input", () => {
      const count = parseNumber(this.#box.value);
      if (isInRange(count, COUNTS)) choose({ [this.#counted]: count });
      else this.#about.textContent = say("invalid.range", COUNTS);
    });
    this.element = html(
      "fieldset",
      { class: "league-fields" },
      html("legend", {}, say("season.rank-by")),
      html("div", { class: "ways" }, ...chips),
      this.#count,
      this.#about,
    );
    this.show(league);
  }

  /** Show a league, without disturbing a number that is being typed. @param {League} league */
  show(league) {
    const isSameWay = league.by === this.#league.by;
    this.#league = league;
    const count = league[this.#counted];
    this.#radios[WAYS.indexOf(league.by)].checked = true;
    this.#count.hidden = league.by === "total";
    this.#label.textContent = say(`season.count.${this.#counted}`);
    if (!isSameWay || this.#box !== document.activeElement) this.#box.value = String(count);
    this.#about.textContent = say(`season.way-about.${league.by}`, { count });
  }

  /** Return the league, or throw if its number is wrong. */
  read() {
    if (!this.#count.hidden) requireNumber(this.#box, this.#label.textContent ?? "", COUNTS);
    return this.#league;
  }

  /** Which of the league's numbers the box holds. */
  get #counted() {
    return this.#league.by === "best" ? "best" : "minimum";
  }
}

/** Say whether two leagues rank alike. @param {League} one @param {League} other */
export function isSameLeague(one, other) {
  if (one.by !== other.by) return false;
  if (one.by === "average") return one.minimum === other.minimum;
  return one.by === "total" || one.best === other.best;
}

/** Read a league from an address, if it has one. @param {URLSearchParams} query @param {League} own */
export function leagueInQuery(query, own) {
  const by = WAYS.find((way) => way === query.get("by"));
  /** @param {"best" | "minimum"} name */
  const count = (name) => {
    const given = parseNumber(query.get(name) ?? "");
    return isInRange(given, COUNTS) ? given : own[name];
  };
  return by && { by, best: count("best"), minimum: count("minimum") };
}
