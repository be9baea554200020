// How the hand was won: the winds, whether it was self-drawn, and the rarer ways.

import { select } from "../../../../web/ui/controls.js";
import { html } from "../../../../web/ui/dom.js";
import { say } from "../../../../web/words.js";

/** @import { Hand, Ways } from "./hand.js" */

const WINDS = ["E", "S", "W", "N"];

/**
 * What each switch sets when it is put on, and off.
 * @type {Record<string, {isOn: (ways: Ways) => boolean, on: Partial<Ways>, off: Partial<Ways>}>}
 */
const RARER = {
  robbed: plain("robbed", { self_drawn: false }),
  last_tile: plain("last_tile", {}),
  replacement: afterKongs(1),
  "second-kong": afterKongs(2),
  heavenly: plain("heavenly", { self_drawn: true }),
  earthly: plain("earthly", { self_drawn: false }),
};

/** @param {keyof Ways} name @param {Partial<Ways>} along */
function plain(name, along) {
  const isOn = (/** @type {Ways} */ ways) => Boolean(ways[name]);
  return { isOn, on: { [name]: true, ...along }, off: { [name]: false } };
}

/** @param {number} replacement */
function afterKongs(replacement) {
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
  /** @param {Ways} ways @param {boolean} doTheyCount @param {boolean} isRoundFixed */
  const show = (ways, doTheyCount, isRoundFixed) => {
    for (const control of [seat, drawn]) control.disabled = !doTheyCount;
    round.disabled = !doTheyCount || isRoundFixed;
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
  /** @param {Ways} ways @param {boolean} doTheyCount */
  const show = (ways, doTheyCount) => {
    element.hidden = !doTheyCount;
    for (const { button, isOn } of switches) button.ariaPressed = String(isOn(ways));
  };
  return { element, show };
}
