// A slip for each table: its players, its key as a QR code, and room to score by hand.

import { html } from "../ui/dom.js";
import { say, sayGameAndRules } from "../words.js";
import { codeFor } from "./codes.js";
import { tablePath } from "./seating.js";
import { nameOf, oneTo, seatName, titleOf } from "./wording.js";

/** @import { Organiser } from "./organiser.js" */
/** @import { Tournament } from "./types.js" */

/** Two slips then fit on A4, and on American letter. */
const LINES = 8;

export class Slips {
  /** @type {Map<string, HTMLElement>} By link. */
  #codes = new Map();

  /** @param {Organiser} organiser @param {string | null} origin */
  constructor(organiser, origin) {
    this.organiser = organiser;
    this.origin = origin;
  }

  /**
   * The codes come one at a time, since there may be hundreds.
   * @param {HTMLElement} paper @param {Tournament} tournament @param {number[]} rounds
   * @param {() => boolean} isWanted False once something else is to be printed.
   */
  async draw(paper, tournament, rounds, isWanted) {
    const places = rounds.flatMap((round) =>
      oneTo(tournament.rounds[round - 1].tables.length).map((table) => ({ round, table })),
    );
    const slips = places.map(({ round, table }) => slip(tournament, round, table));
    paper.replaceChildren(...slips);
    if (!this.origin) return;
    const keys = await this.organiser.tableKeys();
    for (const [place, { round, table }] of places.entries()) {
      const { id } = this.organiser.following;
      const path = tablePath(id, round, table, keys[round - 1][table - 1]);
      const name = say("tournament.key.link");
      const code = this.#codes.get(path) ?? (await codeFor(this.origin, path, name));
      this.#codes.set(path, code);
      if (!isWanted()) return;
      const words = html("p", { class: "scan" }, say("tournament.print.scan"));
      slips[place].querySelector("header")?.append(words, code);
    }
  }
}

/** @param {Tournament} tournament @param {number} round @param {number} table */
function slip(tournament, round, table) {
  const { players } = tournament.rounds[round - 1].tables[table - 1];
  const titles = html(
    "div",
    {},
    html("h2", {}, say("tournament.place", { round, table })),
    html("p", { dir: "auto" }, titleOf(tournament)),
    html("p", {}, sayGameAndRules(tournament)),
  );
  const headings = players.map((player, seat) => {
    const side = html("small", { class: "side" }, seatName(tournament, seat));
    return html("th", { scope: "col" }, side, nameOf(tournament, player));
  });
  /** @param {string} label */
  const line = (label) =>
    html("tr", {}, html("th", { scope: "row" }, label), ...players.map(() => html("td")));
  const grid = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("td"), ...headings)),
    html("tbody", {}, ...oneTo(LINES).map(String).map(line)),
    html("tfoot", {}, line(say("tournament.print.total"))),
  );
  return html("section", { class: "slip" }, html("header", {}, titles), grid);
}
