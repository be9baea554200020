// The sheet's lines, oldest first: what happened, each player's score, and the running totals.

import { html } from "../ui/dom.js";
import { formatNumber, say } from "../words.js";
import { change } from "./figures.js";
import { dealName, describe, noteOf } from "./wording.js";

/** @import { Sheet, SheetLine } from "./types.js" */

export class Ledger {
  element = html("section", { class: "panel ledger", "aria-label": say("sheet-page.lines") });
  #table = html("table");
  #foot = html("p");
  /** @type {string[]} What each line's rows were built from. */
  #built = [];

  /** @param {(id: number) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.element.append(this.#table, this.#foot);
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    const focused = document.activeElement?.closest("[data-line]")?.getAttribute("data-line");
    const heads = sheet.players.map((name) => html("th", { scope: "col" }, html("bdi", {}, name)));
    this.#table.createTHead().replaceChildren(html("tr", {}, ...heads));
    this.#table.hidden = sheet.lines.length === 0;
    this.element.hidden = this.#table.hidden && sheet.is_over;
    this.#renewRows(sheet);
    this.#foot.className = this.#table.hidden ? "blank" : "tip unprinted";
    this.#foot.textContent = footnote(sheet);
    if (focused) this.focus(Number(focused));
  }

  /** @param {number} id */
  focus(id) {
    this.rowsOf(id)?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} id */
  rowsOf(id) {
    return this.element.querySelector(`[data-line="${id}"]`);
  }

  /** @param {Sheet} sheet A new line costs no more at the end of a long evening. */
  #renewRows(sheet) {
    const bodies = [...this.#table.tBodies];
    const from = sheet.lines.map((line) => JSON.stringify([line, sheet.players, sheet.options]));
    for (const [place, line] of sheet.lines.entries()) {
      if (place >= bodies.length) this.#table.append(this.#rows(sheet, line));
      else if (from[place] === this.#built[place]) bodies[place].classList.remove("fresh");
      else bodies[place].replaceWith(this.#rows(sheet, line));
    }
    for (const body of bodies.slice(from.length)) body.remove();
    this.#built = from;
  }

  /** @param {Sheet} sheet @param {SheetLine} line */
  #rows(sheet, line) {
    const mark = line.is_struck ? "struck" : line.earlier.length > 0 && "corrected";
    const isMiscounted = !line.is_struck && line.is_miscounted;
    const note = noteOf(line.entry);
    const button = html(
      "button",
      { type: "button" },
      !line.is_struck && dealNumber(sheet, line.deal, line.ends_deal),
      html(line.is_struck ? "s" : "span", { class: "told" }, describe(sheet, line.entry)),
      mark && html("em", {}, say(`sheet-page.mark.${mark}`)),
      isMiscounted && html("em", { class: "miscounted" }, say("sheet-page.mark.miscounted")),
      !line.is_struck && note && html("bdi", { class: "note" }, note),
    );
    const caption = html("td", { colspan: sheet.players.length }, button);
    const cells = line.is_struck
      ? []
      : line.scores.map((score, seat) =>
          html("td", {}, change(score), " ", html("small", {}, formatNumber(line.totals[seat]))),
        );
    return html(
      "tbody",
      { "data-line": line.id, click: () => this.onOpen(line.id) },
      html("tr", {}, caption),
      cells.length > 0 && html("tr", { class: "amounts" }, ...cells),
    );
  }
}

/** @param {Sheet} sheet */
function footnote({ lines, may_write }) {
  if (lines.length === 0) return say(may_write ? "sheet-page.blank" : "sheet-page.blank-to-follow");
  return say(may_write ? "sheet-page.tip" : "sheet-page.tip-to-follow");
}

/** @param {Sheet} sheet @param {number} deal @param {boolean} endsDeal */
function dealNumber(sheet, deal, endsDeal) {
  const kind = endsDeal ? "deal-number" : "deal-number during";
  const attributes = { class: kind, role: "img", "aria-label": dealName(sheet, deal) };
  return html("span", attributes, String(deal));
}
