// The plot of a deal: what the seat could expect at each decision, down to how it ended.

import { clamp } from "../drawing/geometry.js";
import { html, svg } from "../ui/dom.js";
import { formatSigned, say } from "../words.js";
import { arePayments, findings, scoreFor } from "./format.js";

/** @import { DealReview, PlacedNote } from "./reviews.js" */
/** @import { Timeline } from "./source.js" */

/** A tap this near to a mistake is meant for it. */
const REACH_PX = 16;
/** A numbered badge covers the lesser mistakes' dots. */
const BADGE_RADIUS_PX = 9;
/** A press that moves less than this is not yet a drag. */
const TREMOR_PX = 6;
/** The space above and below the line, as a percentage of the plot's height. */
const MARGIN = 14;

export class Plot {
  #status = html("p", { role: "status" });
  #count = html("p", { "aria-hidden": "true" });
  #value = html("p", { class: "plot-value" });
  #progress = html("progress", { "aria-label": say("review.open") });
  #lines = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #marks = html("div");
  #cursor = html("div", { class: "cursor" });
  #track = html("div", { class: "track" }, this.#lines, this.#cursor, this.#marks);
  #slider = html("div", { class: "plot", role: "slider", tabindex: 0 }, this.#track);
  element = html(
    "div",
    { class: "plot-area" },
    html("div", { class: "captions" }, this.#status, this.#count, this.#value),
    this.#slider,
    this.#progress,
  );

  #last = 1;
  /** @type {PlacedNote[]} */
  #notes = [];
  #result = "";
  #arePayments = true;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    const slider = this.#slider;
    slider.ariaLabel = say("review.plot");
    /** @type {number | undefined} Where the press began, until it has become a drag. */
    let pressedAt;
    slider.addEventListener("pointerdown", ({ pointerId, clientX }) => {
      pressedAt = clientX;
      slider.setPointerCapture(pointerId);
      goTo(this.#stepAt(clientX));
    });
    slider.addEventListener("pointermove", ({ pointerId, clientX }) => {
      const isTremor = pressedAt !== undefined && Math.abs(clientX - pressedAt) < TREMOR_PX;
      if (isTremor || !slider.hasPointerCapture(pointerId)) return;
      pressedAt = undefined;
      goTo(this.#stepAt(clientX, 0));
    });
  }

  /** @param {Timeline} timeline @param {DealReview} review @param {PlacedNote[]} notes */
  draw(timeline, review, notes) {
    const { total, marked } = review.progress;
    const { seat } = timeline;
    const { scores, returns } = timeline.result;
    const result = returns[seat];
    this.#last = Math.max(timeline.last, 1);
    this.#notes = notes;
    this.#result = scoreFor(scores, seat);
    this.#arePayments = timeline.match.results.every((each) => arePayments(each.scores));
    this.#showStatus(review);
    this.#progress.hidden = Boolean(marked || review.failure);
    if (total && notes.length) this.#progress.value = notes.length / total;
    else this.#progress.removeAttribute("value");

    const height = scaleFor(notes, result);
    const points = notes.flatMap(({ step, value, loss, is_mistake }) =>
      [value, ...(is_mistake ? [value - loss] : [])].map((each) => [this.#xOf(step), height(each)]),
    );
    if (marked) points.push([100, height(result)]);
    this.#lines.replaceChildren(...lines(points, height(0)));
    const mistakes = notes.filter((note) => note.is_mistake);
    this.#marks.replaceChildren(
      ...mistakes.map(({ step, value, loss, rank }) => {
        const kind = rank ? "mistake-badge" : "mistake-dot";
        return dot(kind, this.#xOf(step), height(value - loss), String(rank ?? ""));
      }),
      ...(marked ? [dot("result-dot", 100, height(result), "")] : []),
    );
  }

  /** @param {number} step */
  pointAt(step) {
    const place = say("review.step", { step, last: this.#last });
    const note = this.#notes.findLast((each) => each.step <= step);
    // Where nobody pays for a win, what a seat expects above the average is not its score.
    const expected = this.#arePayments ? "review.expected" : "review.expected-above-average";
    let valueText = note && say(expected, { value: expectedAt(step, note) });
    if (step === this.#last) valueText = say("review.ended-at", { value: this.#result });
    this.#value.textContent = valueText ?? "";
    this.#cursor.style.left = `${this.#xOf(step)}%`;
    Object.assign(this.#slider, {
      ariaValueMin: "0",
      ariaValueMax: String(this.#last),
      ariaValueNow: String(step),
      ariaValueText: [place, valueText].filter(Boolean).join(say("list-separator")),
    });
  }

  /** Show the progress. A running count is not read aloud. @param {DealReview} review */
  #showStatus(review) {
    const isOver = Boolean(review.progress.marked || review.failure);
    const words = findings(review);
    this.#count.textContent = isOver ? "" : words;
    this.#status.textContent = isOver ? words : "";
  }

  /** @param {number} step */
  #xOf(step) {
    return (100 * step) / this.#last;
  }

  /** Return the step at a pointer's x, snapping to a nearby mistake. @param {number} x */
  #stepAt(x, reach = REACH_PX) {
    const { left, width } = this.#track.getBoundingClientRect();
    const exactly = ((x - left) / width) * this.#last;
    /** @param {{step: number}} note */
    const away = ({ step }) => (Math.abs(step - exactly) * width) / this.#last;
    const near = this.#notes.filter((note) => note.is_mistake && away(note) <= reach);
    const numbered = near.filter((note) => note.rank && away(note) <= BADGE_RADIUS_PX);
    const [nearest] = (numbered.length ? numbered : near).sort(
      (one, other) => away(one) - away(other),
    );
    return nearest?.step ?? clamp(Math.round(exactly), 0, this.#last);
  }
}

/**
 * Format the expected value at a step. Once the note's move is made, its loss is deducted.
 * @param {number} step @param {PlacedNote} latest
 */
function expectedAt(step, { step: chosenAt, value, loss, decimals }) {
  const expected = step > chosenAt ? value - loss : value;
  return formatSigned(Number(expected.toFixed(decimals)));
}

/**
 * Build the vertical scale. It compresses large values, or one big win would flatten the rest.
 * @param {PlacedNote[]} notes @param {number} result
 * @returns {(value: number) => number} How far down the plot a value lies, as a percentage.
 */
function scaleFor(notes, result) {
  const values = notes.flatMap(({ value, loss }) => [value, value - loss]);
  const sizes = values.map(Math.abs).sort((one, other) => one - other);
  const usual = 2 * sizes[sizes.length >> 1] || 1;
  /** @param {number} value */
  const squeezed = (value) => Math.asinh(value / usual);
  const all = [0, result, ...values].map(squeezed);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  if (low === high) return () => 50;
  return (value) => MARGIN + ((100 - 2 * MARGIN) * (high - squeezed(value))) / (high - low);
}

/** @param {number[][]} points @param {number} zero */
function lines(points, zero) {
  const level = svg("path", { class: "level", d: `M0 ${zero} H100` });
  if (points.length === 0) return [level];
  const along = [[0, points[0][1]], ...points].map((point) => point.join(" ")).join(" L");
  const area = svg("path", { class: "area", d: `M0 ${zero} L${along} V${zero} Z` });
  return [area, level, svg("path", { class: "line", d: `M${along}` })];
}

/** @param {string} kind @param {number} x @param {number} y @param {string} text */
function dot(kind, x, y, text) {
  const element = html("span", { class: kind }, text);
  Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
  return element;
}
