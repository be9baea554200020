// The calculator's controls: the palette of tiles, the tray with the hand, and the ways of winning.

import { select } from "../../../../web/ui/controls.js";
import { html } from "../../../../web/ui/dom.js";
import { icon } from "../../../../web/ui/icons.js";
import { say } from "../../../../web/words.js";
import { tile, tileBack, tileName } from "../pieces.js";
import { applyTap, canTap, isFlower, toRequest, withoutOne } from "./hand.js";

/** @import { Hand, Mode, Ways } from "./hand.js" */

/** @type {Mode[]} */
const MODES = ["tile", "chow", "pung", "kong", "concealed-kong", "win"];
const SUITS = { m: 9, p: 9, s: 9, z: 7, f: 8 };
/** @type {Record<string, number[]>} Rows down, and tiles along. */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const WINDS = ["E", "S", "W", "N"];
/**
 * What each switch sets when it is put on, and off.
 * @type {Record<string, {isOn: (ways: Ways) => boolean, on: Partial<Ways>, off: Partial<Ways>}>}
 */
const RARER = {
  robbed: flagSwitch("robbed", { self_drawn: false }),
  last_tile: flagSwitch("last_tile", {}),
  replacement: replacementSwitch(1),
  "second-kong": replacementSwitch(2),
  heavenly: flagSwitch("heavenly", { self_drawn: true }),
  earthly: flagSwitch("earthly", { self_drawn: false }),
};

/**
 * Build the tiles to tap, with the choice of what a tap adds.
 * @param {object} listener @param {(mode: Mode) => void} listener.onMode
 * @param {(name: string) => void} listener.onTile @param {() => void} listener.onUndo
 * @param {() => void} listener.onClear
 */
export function palette({ onMode, onTile, onUndo, onClear }) {
  const modes = MODES.map((mode) =>
    html("button", { type: "button", click: () => onMode(mode) }, say(`faan.mode.${mode}`)),
  );
  const rows = Object.entries(SUITS).map(([suit, length]) =>
    Array.from({ length }, (_, index) => tileButton(`${index + 1}${suit}`, onTile)),
  );
  addArrowKeys(rows);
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
    for (const [index, button] of modes.entries()) {
      button.ariaPressed = String(MODES[index] === mode);
      button.disabled = MODES[index] === "win" && !isFull;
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
  const repeatable = { class: "faan-piece", "data-repeatable": true };
  const button = html("button", { ...repeatable, ...attributes, click }, tile(name));
  return button;
}

/** @param {"undo" | "close"} symbol @param {string} word @param {() => void} click */
function tool(symbol, word, click) {
  const attributes = { class: `faan-tool ${symbol}-tool`, type: "button", click };
  return html("button", attributes, icon(symbol), word);
}

/** Make the tiles one Tab stop, moved through by arrows. @param {HTMLButtonElement[][]} rows */
function addArrowKeys(rows) {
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

/**
 * Build the tray that shows the hand so far. A tap removes a tile or a group.
 * @param {(change: (hand: Hand) => Partial<Hand>) => void} onChange
 */
export function tray(onChange) {
  const pieces = html("div", { class: "faan-hand", "data-empty": say("faan.no-tiles") });
  const next = html("p", { class: "faan-hint", "aria-live": "polite" });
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
      if (mode === "win") return applyTap(hand, mode, name);
      return { concealed: isLast ? hand.concealed.slice(0, -1) : withoutOne(hand.concealed, name) };
    };
    return button(label, [tile(name)], change, isLast ? "winning" : "");
  };

  /** @param {Hand} hand @param {"exposed" | "concealed_kongs"} kind */
  const laidDown = (hand, kind) =>
    hand[kind].map((tiles, index) => {
      /** @param {number} at A concealed kong lies with its ends face down. */
      const isDown = (at) => kind === "concealed_kongs" && at % 3 === 0;
      const art = tiles.map((name, at) => (isDown(at) ? tileBack() : tile(name)));
      /** @param {Hand} now */
      const change = (now) => ({ [kind]: now[kind].filter((_, other) => other !== index) });
      return button(say("faan.remove", { tiles }), art, change, "laid-down");
    });

  /** @param {string} name */
  const flower = (name) =>
    button(say("faan.remove", { tiles: name }), [tile(name)], (hand) =>
      applyTap(hand, "tile", name),
    );

  /**
   * Draw the hand.
   * @param {Hand} hand @param {Mode} mode
   * @param {string[][]} grouping The server's grouping, perhaps of an earlier hand.
   * @param {boolean} isFull
   */
  const show = (hand, mode, grouping, isFull) => {
    const { concealed, flowers } = hand;
    const isGrouped =
      grouping.length > 1 && String(grouping.flat().sort()) === String([...concealed].sort());
    const groups = isGrouped ? grouping : bySuit(concealed);
    // A button that is replaced under a finger would lose its tap.
    const wanted = JSON.stringify([toRequest(hand).tiles, mode, groups, isFull]);
    if (wanted === drawn) return;
    drawn = wanted;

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

/** @param {keyof Ways} name @param {Partial<Ways>} along */
function flagSwitch(name, along) {
  const isOn = (/** @type {Ways} */ ways) => Boolean(ways[name]);
  return { isOn, on: { [name]: true, ...along }, off: { [name]: false } };
}

/** @param {number} replacement */
function replacementSwitch(replacement) {
  const isOn = (/** @type {Ways} */ ways) => ways.replacement === replacement;
  return { isOn, on: { replacement, self_drawn: true }, off: { replacement: 0 } };
}

/** @param {(change: Partial<Hand>) => void} onChange */
export function usualWays(onChange) {
  /** @param {"seat_wind" | "round_wind"} name */
  const wind = (name) => {
    const control = select(WINDS, WINDS[0], (each) => say(`mahjong.round-wind.${each}`));
    control.addEventListener("input", () => onChange({ [name]: control.value }));
    return control;
  };
  const [seat, round] = [wind("seat_wind"), wind("round_wind")];
  const click = () => onChange({ self_drawn: drawn.ariaPressed !== "true" });
  const drawn = html("button", { type: "button", click }, say("faan.switch.self_drawn"));
  const elements = [
    html("label", {}, html("span", {}, say("faan.seat")), seat),
    html("label", {}, html("span", {}, say("faan.round")), round),
    drawn,
  ];
  /** @param {Ways} ways @param {boolean} areCounted @param {boolean} isRoundFixed */
  const show = (ways, areCounted, isRoundFixed) => {
    for (const control of [seat, drawn]) control.disabled = !areCounted;
    round.disabled = !areCounted || isRoundFixed;
    round.classList.toggle("fixed", isRoundFixed);
    seat.value = ways.seat_wind;
    round.value = ways.round_wind;
    drawn.ariaPressed = String(ways.self_drawn);
  };
  return { elements, show };
}

/** @param {(change: Partial<Hand>) => void} onChange */
export function rarerWays(onChange) {
  const switches = Object.entries(RARER).map(([name, { isOn, on, off }]) => {
    const click = () => onChange(button.ariaPressed === "true" ? off : on);
    const button = html("button", { type: "button", click }, say(`faan.switch.${name}`));
    return { button, isOn };
  });
  const element = html(
    "fieldset",
    {},
    html("legend", {}, say("faan.rarer")),
    html("div", { class: "faan-rarer" }, ...switches.map(({ button }) => button)),
  );
  /** @param {Ways} ways @param {boolean} areCounted */
  const show = (ways, areCounted) => {
    element.hidden = !areCounted;
    for (const { button, isOn } of switches) button.ariaPressed = String(isOn(ways));
  };
  return { element, show };
}
