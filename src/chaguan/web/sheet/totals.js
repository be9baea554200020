// The running totals as lines. Each player's has its own dashes and mark, as well as its colour.

import { html, svg } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { formatNumber, say } from "../words.js";

const SIZE = { width: 340, height: 190 };
const EDGE = { top: 10, right: 10, bottom: 22 };
const DIGIT_WIDTH = 6.5;
/** More marks than this along a line would hide it. */
const MOST_MARKS = 12;
const MARKS = [
  "M-4 0 a4 4 0 1 0 8 0 a4 4 0 1 0 -8 0",
  "M-3.5 -3.5 h7 v7 h-7 Z",
  "M0 -5 L4.6 3.5 H-4.6 Z",
  "M0 -5 L5 0 L0 5 L-5 0 Z",
];

/** @typedef {{deal: number, totals: number[]}} Point The totals once that deal is counted. */

/** @param {Point[]} points At least two, from the opening totals on. @param {string[]} names */
export function chart(points, names) {
  const levels = roundLevels(points.flatMap(({ totals }) => totals));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const left = 10 + DIGIT_WIDTH * Math.max(...levels.map((level) => formatNumber(level).length));
  const [right, bottom] = [SIZE.width - EDGE.right, SIZE.height - EDGE.bottom];
  const last = points.length - 1;
  /** @param {number} place */
  const across = (place) => left + ((right - left) * place) / last;
  /** @param {number} total */
  const down = (total) => bottom - ((bottom - EDGE.top) * (total - low)) / (high - low);
  const stride = Math.ceil(last / MOST_MARKS);
  const marked = [...points.keys()].filter((place) => place && (last - place) % stride === 0);

  const grid = levels.flatMap((level) => [
    svg("path", { class: "level", d: `M${left} ${down(level)} H${right}` }),
    svg("text", { x: left - 5, y: down(level) + 4, "text-anchor": "end" }, formatNumber(level)),
  ]);
  const deals = marked.map((place) => {
    const spot = { x: across(place), y: SIZE.height - 4, "text-anchor": "middle" };
    return svg("text", spot, String(points[place].deal));
  });
  const lines = names.map((_, seat) => {
    const spots = points.map(({ totals }, place) => `${across(place)} ${down(totals[seat])}`);
    const marks = marked.map((place) => spots[place]);
    return trace(seat, spots, marks);
  });
  const viewBox = `0 0 ${SIZE.width} ${SIZE.height}`;
  const picture = { viewBox, role: "img", "aria-label": say("sheet-page.chart-about") };
  return html(
    "figure",
    { class: "chart" },
    svg("svg", picture, ...grid, ...deals, ...lines),
    html("figcaption", {}, ...names.map(legend)),
  );
}

/** @param {number} seat @param {string[]} spots @param {string[]} marked */
function trace(seat, spots, marked) {
  const marks = marked.map((spot) =>
    svg("path", { class: "mark", d: MARKS[seat], transform: `translate(${spot})` }),
  );
  const line = svg("path", { class: "course", d: `M${spots.join(" L")}` });
  return svg("g", { class: "trace", "data-seat": seat }, line, ...marks);
}

/** @param {string} name @param {number} seat @param {string[]} names */
function legend(name, seat, names) {
  const sample = trace(seat, ["0 6", "44 6"], ["22 6"]);
  const picture = svg("svg", { viewBox: "0 0 44 12", "aria-hidden": "true" }, sample);
  return html("span", {}, picture, nameElement(name, names));
}

/** @param {number[]} totals @returns {number[]} A few round numbers that span them. */
function roundLevels(totals) {
  const [low, high] = [Math.min(...totals), Math.max(...totals)];
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, place) => (first + place) * step);
}
