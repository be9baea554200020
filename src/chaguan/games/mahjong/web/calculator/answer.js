// Draws the server's answer about a hand: its faan and payments, its waits, or what is wrong.

import { html } from "../../../../web/ui/dom.js";
import { say, sayEvent } from "../../../../web/words.js";
import { tile, tileName } from "../pieces.js";

/** @import { Verdict, Wait } from "./hand.js" */

/** @param {string} words @param {boolean} [isWrong] False for a hand that is only unfinished. */
export function remark(words, isWrong = false) {
  return html("p", { class: isWrong ? "faan-remark wrong" : "faan-remark" }, words);
}

/** @param {string} word @param {() => void} click */
export function answerButton(word, click) {
  return html("button", { class: "button faan-action", type: "button", click }, word);
}

/** Draw a win's value. @param {Verdict} verdict @param {HTMLElement | false} button */
export function winAnswer(verdict, button) {
  const { faan, paid_faan, payments } = verdict;
  const counted = paid_faan === faan ? "mahjong.faan" : "faan.over-limit";
  const headline = html("h2", {}, say(faan === null ? "faan.complete" : counted, verdict));
  const paying = payments.map(({ role, amount }) =>
    html("p", {}, say(`faan.pays.${role}`, { amount })),
  );
  const sum = html("div", { class: "faan-value" }, html("div", {}, headline, ...paying), button);
  if (faan === null) return [sum];
  const steps = new Set(payments.flatMap(({ working }) => working.map((at) => sayEvent(at, []))));
  return [
    sum,
    ...(verdict.liability ? [html("p", { class: "faan-liable" }, say("faan.liability"))] : []),
    patterns(verdict),
    html("p", { class: "faan-working" }, [...steps].join(say("list-separator"))),
  ];
}

/** @param {Verdict} verdict @param {number} min_faan */
export function tooSmallAnswer(verdict, min_faan) {
  return [remark(say("faan.too-small", { ...verdict, min_faan }), true), patterns(verdict)];
}

/** @param {Verdict} verdict */
function patterns(verdict) {
  const chips = verdict.patterns.map(({ name, faan }) =>
    html("li", {}, say(`mahjong.pattern.${name}`), " ", html("strong", {}, String(faan))),
  );
  return html("ul", { class: "faan-patterns" }, ...chips);
}

/**
 * Draw the tiles that would complete the hand, as buttons.
 * @param {Wait[]} waits @param {number | undefined} min_faan Unset where faan are not counted.
 * @param {(name: string) => void} onTap
 */
export function waitsAnswer(waits, min_faan, onTap) {
  const buttons = waits.map((wait) => waitButton(wait, min_faan ?? 0, () => onTap(wait.tile)));
  const parts = [
    html("h2", { class: "faan-remark" }, say("faan.tap-a-wait")),
    html("div", { class: "faan-waits" }, ...buttons),
  ];
  if (min_faan === undefined) return parts;
  return [...parts, html("p", { class: "faan-working" }, say("faan.figures", { min_faan }))];
}

/** @param {Wait} wait @param {number} min_faan @param {() => void} click */
function waitButton({ tile: name, on_discard, self_drawn }, min_faan, click) {
  const attributes = { class: "faan-piece", type: "button", "aria-label": tileName(name), click };
  const button = html("button", attributes, tile(name));
  if (on_discard === null || self_drawn === null) return button;

  /** @param {number} faan */
  const figure = (faan) => html(faan < min_faan ? "s" : "strong", {}, String(faan));
  /** @param {number} faan */
  const spoken = (faan) => say(faan < min_faan ? "faan.not-enough" : "mahjong.faan", { faan });
  const figures = { fed: spoken(on_discard), drawn: spoken(self_drawn) };
  button.ariaLabel = say("faan.wait", { tile: name, ...figures });
  button.append(html("span", {}, figure(on_discard), "/", figure(self_drawn)));
  return button;
}
