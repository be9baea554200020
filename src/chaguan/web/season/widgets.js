// Small parts that the season's page and a member's page share.

import { field } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { language, say } from "../words.js";
import { seasonName } from "./format.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Child } from "../ui/dom.js" */

/** It is not worth a tap to see fewer rows than this. */
const FEWEST_TO_HIDE = 3;

/** Shows only the start of a long list, until the reader asks for all of it. */
export class ShortList {
  #isWhole = false;
  #limit;
  #redraw;

  /** @param {number} limit @param {() => void} redraw */
  constructor(limit, redraw) {
    this.#limit = limit;
    this.#redraw = redraw;
  }

  /**
   * @template Row @param {Row[]} rows @param {(row: Row) => boolean} [isAlwaysShown]
   * @returns {Row[]}
   */
  shown(rows, isAlwaysShown = () => false) {
    if (this.#isWhole || !this.#isLong(rows)) return rows;
    return rows.filter((row, place) => place < this.#limit || isAlwaysShown(row));
  }

  /** @param {unknown[]} rows @param {string} [key] It tells this button from others beside it. */
  button(rows, key = "all") {
    if (!this.#isLong(rows)) return undefined;
    const count = rows.length;
    const text = this.#isWhole ? say("season.show-fewer") : say("season.show-all", { count });
    return keyedButton(key, text, () => {
      this.#isWhole = !this.#isWhole;
      this.#redraw();
    });
  }

  /** @param {unknown[]} rows */
  #isLong(rows) {
    return rows.length >= this.#limit + FEWEST_TO_HIDE;
  }
}

/**
 * Return a button that keeps the focus through `redraw`.
 * @param {string} key @param {Child} content @param {EventListener} click
 * @param {import("../ui/dom.js").Attributes} [more]
 */
export function keyedButton(key, content, click, more = {}) {
  const attributes = { class: "button", type: "button", "data-key": key, click, ...more };
  return html("button", attributes, content);
}

/** Put a label above a control. @param {string} label @param {HTMLInputElement | HTMLSelectElement} control */
export function labelled(label, control) {
  const labelledField = field(label, control, () => "");
  return html("div", { class: "wide-fields" }, labelledField);
}

/** @param {string} text */
export function aside(text) {
  return html("p", { class: "aside" }, text);
}

/**
 * Draw a table whose rows each have a name, and then figures.
 * @param {string} kind A CSS class. @param {string[]} headings @param {Element[]} rows
 * @param {number} [nameColumn]
 */
export function namesTable(kind, headings, rows, nameColumn = 0) {
  const cells = headings.map((heading, column) =>
    html("th", { scope: "col", class: column === nameColumn && "name-column" }, heading),
  );
  const head = html("thead", {}, html("tr", {}, ...cells));
  return html("table", { class: `figures results ${kind}` }, head, html("tbody", {}, ...rows));
}

/** Draw a row of such a table. @param {Child} name @param {Child[]} figures */
export function namedRow(name, figures, isOwn = false) {
  const heading = html("th", { scope: "row", class: "name-column" }, name);
  const cells = figures.map((figure) => html("td", {}, figure));
  return html("tr", { class: isOwn && "own" }, heading, ...cells);
}

/**
 * Draw a menu of the room's seasons, the newest first, if it has more than one.
 * @param {LiveRoom} live @param {number} chosen @param {(number: number) => void} onChoose
 */
export function seasonMenu({ room }, chosen, onChoose) {
  if (room.seasons.length === 1) return undefined;
  const options = room.seasons.map((season) => {
    const name = seasonName(season);
    const text = season.ended_at === null ? say("season.current", { name }) : name;
    return html("option", { value: season.number, selected: season.number === chosen }, text);
  });
  const attributes = { class: "choice", "aria-label": say("season.name"), "data-key": "season" };
  const menu = html("select", attributes, ...options.reverse());
  menu.addEventListener("change", () => onChoose(Number(menu.value)));
  return menu;
}

/**
 * Read a season's number from an address. One that the room does not have gives undefined.
 * @param {LiveRoom} live @param {URLSearchParams} query
 */
export function seasonInQuery({ room }, query) {
  return room.seasons[Number(query.get("season")) - 1]?.number;
}

/** Return these people in the order of their names. @param {LiveRoom} live @param {number[]} ids */
export function byName(live, ids) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return ids.map((id) => live.person(id)).sort((one, other) => compare(one.name, other.name));
}

/** Set panels in columns, which on a phone follow one another. @param {Child[][]} panels */
export function columns(...panels) {
  return html("div", { class: "columns" }, ...panels.map((each) => html("div", {}, ...each)));
}
