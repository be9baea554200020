// The chart of running totals. Each line has its own shape of marker as well as its own colour.
//
// Everything is placed by percentages, so the chart fills any width and its words keep their size.

import { memberName, peopleByName } from "../room/names.js";
import { html, redraw, svg } from "../ui/dom.js";
import { language, say, sayDay } from "../words.js";
import { axisTicks, chooseLines, MOST_LINES } from "./chart-scale.js";
import { formatPoints, sayMatches } from "./format.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Standings } from "./types.js" */
/** @typedef {(step: number, total: number) => [number, number]} Placer Gives two percentages. */

const MARKERS = [
  "M-5 0 A5 5 0 1 0 5 0 A5 5 0 1 0 -5 0",
  "M-4.5 -4.5 H4.5 V4.5 H-4.5 Z",
  "M0 -6 L6 5 H-6 Z",
  "M0 -6.5 L6.5 0 L0 6.5 L-6.5 0 Z",
  "M0 6 L6 -5 H-6 Z",
  "M-2 -6 H2 V-2 H6 V2 H2 V6 H-2 V2 H-6 V-2 H-2 Z",
];
const MARKERS_ON_A_LINE = 8;
const SHORT = new Intl.NumberFormat(language, { notation: "compact" });

export class Chart {
  element = html("div", { class: "stack" });
  #live;
  /** @type {Standings | undefined} */
  #standings;
  /** @type {number | undefined} Somebody whom the reader has picked out of a crowd. */
  #picked;

  /** @param {LiveRoom} live */
  constructor(live) {
    this.#live = live;
  }

  /** @param {Standings | undefined} standings */
  draw(standings = this.#standings) {
    this.#standings = standings;
    if (!standings?.rows.length) return;
    const { rows, steps } = standings;
    const everybody = rows.map(({ member }) => member);
    const chosen = chooseLines(everybody, [this.#live.me?.id, this.#picked]);
    const isCrowd = rows.length > MOST_LINES;
    const drawn = rows.filter(({ member }) => chosen.includes(member));
    const keys = drawn.map(({ member, total }) => {
      const key = markerKey(chosen.indexOf(member));
      return html(
        "li",
        {},
        key,
        memberName(this.#live, member),
        html("b", {}, formatPoints(total)),
      );
    });
    const count = steps.played[steps.played.length - 1];
    const ends = [steps.times[0], steps.times[steps.times.length - 1]].map((at) =>
      sayDay(1000 * at),
    );
    const labels = ends[0] === ends[1] ? [ends[0], sayMatches(count)] : ends;
    redraw(
      this.element,
      plot(standings, chosen, isCrowd),
      html("p", { class: "chart-dates" }, ...labels.map((label) => html("span", {}, label))),
      html("ul", { class: "chart-key" }, ...keys),
      isCrowd && html("p", { class: "aside" }, say("season.chart.crowd")),
      isCrowd && this.#picker(everybody),
    );
  }

  /** @param {number[]} members */
  #picker(members) {
    const label = say("season.chart.add");
    const options = peopleByName(this.#live, members).map(({ id, name }) =>
      html("option", { value: id, selected: id === this.#picked }, name),
    );
    const attributes = { class: "choice", "aria-label": label, "data-key": "pick" };
    const menu = html("select", attributes, html("option", { value: "" }, label), ...options);
    menu.addEventListener("change", () => {
      this.#picked = Number(menu.value);
      this.draw();
    });
    return menu;
  }
}

/** @param {Standings} standings @param {number[]} chosen @param {boolean} isCrowd */
function plot({ rows, steps }, chosen, isCrowd) {
  const played = [0, ...steps.played];
  const lines = new Map(rows.map(({ member, line }) => [member, [0, ...line]]));
  const totalsAt = played.map((_, step) => [...lines.values()].map((line) => line[step]));
  const lowest = totalsAt.map((totals) => Math.min(...totals));
  const highest = totalsAt.map((totals) => Math.max(...totals));
  const ticks = axisTicks(Math.min(...lowest), Math.max(...highest));
  const [bottom, top] = [ticks[0], ticks[ticks.length - 1]];
  /** @type {Placer} */
  const place = (step, total) => [
    (100 * played[step]) / played[played.length - 1],
    (100 * (top - total)) / (top - bottom),
  ];
  /** @param {number[]} totals */
  const pointsOf = (totals) => totals.map((total, step) => place(step, total).join());

  const band = [...pointsOf(highest), ...pointsOf(lowest).reverse()].join(" ");
  const drawn = chosen.map((member) => lines.get(member) ?? []);
  const strokes = drawn.map((totals, series) =>
    svg("polyline", { "data-series": series, points: pointsOf(totals).join(" ") }),
  );
  const stretched = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    isCrowd && svg("polygon", { class: "crowd", points: band }),
    ...strokes,
  );
  const picture = svg(
    "svg",
    { role: "img", "aria-label": say("season.chart.about") },
    ...ticks.map((tick) => gridLine(tick, place(0, tick)[1])),
    stretched,
    ...drawn.flatMap((totals, series) => markersAlong(totals, series, place)),
  );
  return html("div", { class: "chart" }, picture);
}

/** @param {number} tick @param {number} height In percent, from the top. */
function gridLine(tick, height) {
  const y = `${height}%`;
  return svg(
    "g",
    { class: tick === 0 ? "grid zero" : "grid" },
    svg("line", { x1: 0, x2: "100%", y1: y, y2: y }),
    svg("text", { x: -6, y, dy: "0.35em" }, SHORT.format(tick).replace("-", "−")),
  );
}

/** Mark evenly spaced steps, and the last. @param {number[]} totals @param {number} series @param {Placer} place */
function markersAlong(totals, series, place) {
  const last = totals.length - 1;
  const spacing = Math.ceil(last / MARKERS_ON_A_LINE);
  const steps = [...totals.keys()].filter((step) => step > 0 && (last - step) % spacing === 0);
  return steps.map((step) => {
    const [x, y] = place(step, totals[step]);
    return svg("svg", { x: `${x}%`, y: `${y}%` }, marker(series));
  });
}

/** @param {number} series */
function marker(series) {
  return svg("path", { "data-series": series, d: MARKERS[series] });
}

/** @param {number} series */
function markerKey(series) {
  const stroke = svg("polyline", { "data-series": series, points: "-12,0 12,0" });
  return svg("svg", { viewBox: "-12 -8 24 16", "aria-hidden": "true" }, stroke, marker(series));
}
