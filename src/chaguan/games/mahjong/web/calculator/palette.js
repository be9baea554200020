// The tiles to tap, and the choice of what a tap adds.

import { html } from "../../../../web/ui/dom.js";
import { icon } from "../../../../web/ui/icons.js";
import { say } from "../../../../web/words.js";
import { tile, tileName } from "../pieces.js";
import { canTap, isFlower } from "./hand.js";

/** @import { Hand, Mode } from "./hand.js" */

/** @type {Mode[]} */
const MODES = ["tile", "chow", "pung", "kong", "concealed-kong", "win"];
const SUITS = { m: 9, p: 9, s: 9, z: 7, f: 8 };
/** @type {Record<string, number[]>} Rows down, and tiles along. */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * @param {object} listener
 * @param {(mode: Mode) => void} listener.onMode
 * @param {(name: string) => void} listener.onTile
 * @param {() => void} listener.onUndo
 * @param {() => void} listener.onClear
 */
export function palette({ onMode, onTile, onUndo, onClear }) {
  const modes = MODES.map((mode) =>
    html("button", { type: "button", click: () => onMode(mode) }, say(`faan.mode.${mode}`)),
  );
  const rows = Object.entries(SUITS).map(([suit, length]) =>
    Array.from({ length }, (_, place) => tileButton(`${place + 1}${suit}`, onTile)),
  );
  steerByArrows(rows);
  const undo = tool("undo", say("faan.undo"), onUndo);
  const clear = tool("close", say("faan.clear"), onClear);
  const tiles = { class: "faan-tiles", role: "group", "aria-label": say("faan.tiles") };
  const element = html(
    "div",
    { class: "faan-palette" },
    html("div", { class: "faan-modes", role: "group", "aria-label": say("faan.modes") }, ...modes),
    html("div", tiles, ...rows.flat(), undo, clear),
  );

  /**
   * @param {Hand} hand @param {Mode} mode
   * @param {{hasFlowers: boolean, isFull: boolean, canUndo: boolean}} now
   */
  const show = (hand, mode, { hasFlowers, isFull, canUndo }) => {
    for (const [place, button] of modes.entries()) {
      button.ariaPressed = String(MODES[place] === mode);
      button.disabled = MODES[place] === "win" && !isFull;
    }
    for (const button of rows.flat()) {
      button.ariaDisabled = canTap(hand, mode, button.value) ? null : "true";
      if (!isFlower(button.value)) continue;
      button.hidden = !hasFlowers;
      button.ariaPressed = String(hand.flowers.includes(button.value));
    }
    if (!element.querySelector("[tabindex='0']:not([hidden])")) rows[0][0].tabIndex = 0;
    undo.ariaDisabled = canUndo ? null : "true";
  };
  return { element, show };
}

/** @param {string} name @param {(name: string) => void} onTile */
function tileButton(name, onTile) {
  const click = () => button.ariaDisabled || onTile(name);
  const attributes = { type: "button", value: name, tabindex: -1, "aria-label": tileName(name) };
  const button = html("button", { class: "faan-piece", ...attributes, click }, tile(name));
  return button;
}

/** @param {"undo" | "close"} symbol @param {string} word @param {() => void} click */
function tool(symbol, word, click) {
  return html(
    "button",
    { class: `faan-tool ${symbol}-tool`, type: "button", click },
    icon(symbol),
    word,
  );
}

/** @param {HTMLButtonElement[][]} rows They are one stop for the Tab key. */
function steerByArrows(rows) {
  for (const [row, buttons] of rows.entries()) {
    for (const [column, button] of buttons.entries()) {
      button.addEventListener("focus", () => {
        for (const other of rows.flat()) other.tabIndex = other === button ? 0 : -1;
      });
      button.addEventListener("keydown", (press) => {
        if (!(press.key in ARROWS)) return;
        press.preventDefault();
        const [down, along] = ARROWS[press.key];
        const next = rows[row + down] ?? buttons;
        next[Math.min(column + along, next.length - 1)]?.focus();
      });
    }
  }
}
