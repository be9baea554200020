// The hand so far, laid out on the cloth. A tap takes a tile or a group away.

import { html } from "../../../../web/ui/dom.js";
import { say } from "../../../../web/words.js";
import { tile, tileBack } from "../pieces.js";
import { asQuestion, lessOne, tapped } from "./hand.js";

/** @import { Hand, Mode } from "./hand.js" */

/** @param {(change: (hand: Hand) => Partial<Hand>) => void} onChange */
export function tray(onChange) {
  const pieces = html("div", { class: "faan-held", "data-empty": say("faan.no-tiles") });
  const next = html("p", { class: "faan-next", "aria-live": "polite" });
  const attributes = { role: "group", tabindex: -1, "aria-label": say("faan.hand") };
  const element = html("div", { class: "faan-tray", ...attributes }, pieces, next);
  let drawn = "";

  /**
   * @param {string} label @param {Element[]} art
   * @param {(hand: Hand) => Partial<Hand>} change @param {string} [kind]
   */
  const button = (label, art, change, kind = "") => {
    const attributes = { type: "button", "aria-label": label, click: () => onChange(change) };
    return html("button", { class: `faan-piece ${kind}`, ...attributes }, ...art);
  };

  /** @param {string} name @param {boolean} isLast @param {Mode} mode */
  const concealedTile = (name, isLast, mode) => {
    const removing = isLast ? "remove-winning" : "remove";
    const label = say(`faan.${mode === "win" ? "mark" : removing}`, { tiles: name });
    /** @param {Hand} hand */
    const change = (hand) => {
      if (mode === "win") return tapped(hand, mode, name);
      return { concealed: isLast ? hand.concealed.slice(0, -1) : lessOne(hand.concealed, name) };
    };
    return button(label, [tile(name)], change, isLast ? "winning" : "");
  };

  /** @param {Hand} hand @param {"exposed" | "concealed_kongs"} kind */
  const laidDown = (hand, kind) =>
    hand[kind].map((tiles, place) => {
      /** @param {number} at A concealed kong lies with its ends face down. */
      const isDown = (at) => kind === "concealed_kongs" && at % 3 === 0;
      const art = tiles.map((name, at) => (isDown(at) ? tileBack() : tile(name)));
      /** @param {Hand} now */
      const change = (now) => ({ [kind]: now[kind].filter((_, other) => other !== place) });
      return button(say("faan.remove", { tiles }), art, change, "laid-down");
    });

  /** @param {string} name */
  const flower = (name) =>
    button(say("faan.remove", { tiles: name }), [tile(name)], (hand) => tapped(hand, "tile", name));

  /**
   * @param {Hand} hand @param {Mode} mode
   * @param {string[][]} read Its groups, perhaps of an earlier hand. @param {boolean} isFull
   */
  const show = (hand, mode, read, isFull) => {
    const { concealed, flowers } = hand;
    const isRead = read.length > 1 && String(read.flat().sort()) === String([...concealed].sort());
    const groups = isRead ? read : bySuit(concealed);
    // A button that is replaced under a finger would lose its tap.
    const drawing = JSON.stringify([asQuestion(hand).tiles, mode, groups, isFull]);
    if (drawing === drawn) return;
    drawn = drawing;

    const winning = isFull ? groups.flat().lastIndexOf(concealed.at(-1) ?? "") : -1;
    let count = 0;
    const held = groups.map((tiles) =>
      tiles.map((name) => concealedTile(name, count++ === winning, mode)),
    );
    const focused = [...pieces.querySelectorAll("button")].findIndex((at) => at.matches(":focus"));
    pieces.replaceChildren(
      ...held.map((group) => html("span", {}, ...group)),
      ...laidDown(hand, "exposed"),
      ...laidDown(hand, "concealed_kongs"),
      ...flowers.map(flower),
    );
    const buttons = [...pieces.querySelectorAll("button")];
    if (focused >= 0) (buttons[focused] ?? buttons.at(-1) ?? element).focus();
    next.textContent = hintFor(mode, buttons.length > 0, isFull);
    element.dataset.mode = mode;
  };
  return { element, show };
}

/** @param {Mode} mode @param {boolean} hasTiles @param {boolean} isFull */
function hintFor(mode, hasTiles, isFull) {
  if (mode === "tile" && !hasTiles) return "";
  return mode === "tile" && isFull ? say("faan.outlined") : say(`faan.next.${mode}`);
}

/** @param {string[]} tiles */
function bySuit(tiles) {
  const suits = [..."mpsz"].map((suit) => tiles.filter((name) => name[1] === suit).sort());
  return suits.filter((suit) => suit.length);
}
