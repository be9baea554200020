// What a sheet's lines add up to: the scoreboard, the settlement and the chart.

import { panel } from "../club/layout.js";
import { debtList } from "../table/debts.js";
import { sayStake } from "../ui/amounts.js";
import { html, svg } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { formatNumber, joinWithDots, say } from "../words.js";
import { bySeat, dealName, hasColumns, roleOf, roundAndStreak } from "./format.js";
import { hasEntries } from "./live-sheet.js";
import { namesOf, SEATING, sittingOut } from "./seating.js";

/** @import { Sheet } from "./types.js" */

/** @typedef {{deal: number, totals: number[]}} Point The totals after a deal. */

/** @type {Record<string, string>} */
const WINDS = { E: "東", S: "南", W: "西", N: "北" };
/** A total with more characters than this needs smaller type. */
const DIGITS_THAT_FIT = 5;
/** More totals than this in a row leave room for one character fewer. */
const ROOMY_COLUMNS = 4;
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
  "M0 5 L4.6 -3.5 H-4.6 Z",
  "M-1.5 -5 h3 v3.5 h3.5 v3 h-3.5 v3.5 h-3 v-3.5 h-3.5 v-3 h3.5 Z",
];

/**
 * Draw everybody's total. With too many players for columns, those in the seats come first.
 * @param {Sheet} sheet
 */
export function scoreboard(sheet) {
  const shown = hasColumns(sheet) ? [...sheet.players.keys()] : sheet.seating;
  const isNarrow = shown.length > ROOMY_COLUMNS;
  const digits = DIGITS_THAT_FIT - Number(isNarrow);
  const isLong = shown.some((player) => formatNumber(sheet.totals[player]).length > digits);
  const layout = ["totals", bySeat(namesOf(sheet, shown)), isLong && "long", isNarrow && "narrow"];
  const cards = shown.map((player) => playerCard(sheet, player));
  return [
    html("p", { class: "sheet-status" }, joinWithDots([matchStatus(sheet), sayStake(sheet)])),
    html("ul", { class: layout.filter(Boolean).join(" ") }, ...cards),
    hasColumns(sheet) ? "" : totalsOfOthers(sheet),
  ];
}

/** List the totals of those who sit out, in the order of their turns. @param {Sheet} sheet */
function totalsOfOthers(sheet) {
  const { players, totals, waiting, seating } = sheet;
  const items = [...new Set([...waiting, ...sittingOut(sheet, seating)])].map((player) =>
    html(
      "li",
      { class: player === waiting[0] && !sheet.is_over && "next-in" },
      nameElement(players[player], players),
      html("strong", {}, formatNumber(totals[player])),
    ),
  );
  return html("ul", { class: "sitting-out", "aria-label": say("sheet-seats.queue") }, ...items);
}

/** Say which deal it is, and how much is left to play. @param {Sheet} sheet */
function matchStatus(sheet) {
  const { is_finished, is_over, left, unit } = sheet;
  if (is_finished) return say("sheet-page.finished");
  const table = roundAndStreak(sheet, sheet.conditions);
  if (is_over) return joinWithDots([say("sheet-page.played-out"), ...table]);
  const toPlay = say(left ? `match.${unit}-left` : "sheet-page.playing-on", { count: left });
  return joinWithDots([dealName(sheet, sheet.deal), ...table, toPlay]);
}

/** Draw a player's total, role and wind. @param {Sheet} sheet @param {number} player */
function playerCard(sheet, player) {
  const { game, players, totals, wins, unit, conditions, is_finished } = sheet;
  const seat = sheet.seating.indexOf(player);
  const sitsOut = seat < 0 && !is_finished && say("sheet-seats.sits-out");
  const role = !is_finished && roleOf(conditions, seat);
  const wind = !is_finished && conditions.seat_winds?.[seat];
  const windName = wind && say(`${game}.round-wind.${wind}`);
  const won = unit === "wins" && say("score.won", { count: wins[player] });
  const sign = wind && html("span", { class: "wind", role: "img", "aria-label": windName });
  if (sign) sign.append(WINDS[wind]);
  const hasSpace = !hasColumns(sheet) || players.length <= ROOMY_COLUMNS;
  // In Chinese, the wind's sign is its name.
  const windCaption = wind && hasSpace && windName !== WINDS[wind] && windName;
  const caption = role || won || sitsOut || windCaption;
  return html(
    "li",
    { class: (role && "deals") || (sitsOut && "sits-out") },
    nameElement(players[player], players),
    html("strong", {}, formatNumber(totals[player])),
    html("small", {}, sign, caption),
  );
}

/** @param {Sheet} sheet */
export function summary(sheet) {
  const points = pointsOf(sheet);
  const picture = points.length > 1 && chart(points, sheet.players);
  return [
    sheet.is_over ? settlement(sheet) : "",
    picture ? panel(say("sheet-page.chart"), picture) : "",
  ];
}

/** Return the totals after each deal. @param {Sheet} sheet @returns {Point[]} */
function pointsOf({ opening, lines }) {
  const byDeal = new Map([[0, opening]]);
  for (const line of lines) {
    if (!line.is_struck && line.entry.kind !== SEATING) byDeal.set(line.deal, line.totals);
  }
  return [...byDeal].map(([deal, totals]) => ({ deal, totals }));
}

/** Draw who won, and who owes whom. @param {Sheet} sheet */
function settlement(sheet) {
  const { players, leaders } = sheet;
  if (sheet.tournament && !hasEntries(sheet)) {
    return panel(say("tournament.state.waived"), html("p", {}, say("sheet-page.waived")));
  }
  const outcome = leaders.length === 1 ? "match.won" : "match.shared";
  const isLevel = leaders.length === players.length;
  const verdict = say(isLevel ? "match.tied" : outcome, { seats: leaders }, players);
  const card = panel(verdict, debtList(sheet, players));
  card.classList.add("settlement");
  return card;
}

/**
 * Draw the running totals. Each player's line has its own dashes and mark, as well as its colour.
 * @param {Point[]} points At least two, starting with the opening totals.
 * @param {string[]} names
 */
function chart(points, names) {
  const levels = roundLevels(points.flatMap(({ totals }) => totals));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const left = 10 + DIGIT_WIDTH * Math.max(...levels.map((level) => formatNumber(level).length));
  const [right, bottom] = [SIZE.width - EDGE.right, SIZE.height - EDGE.bottom];
  const last = points.length - 1;
  /** @param {number} place */
  const xOf = (place) => left + ((right - left) * place) / last;
  /** @param {number} total */
  const yOf = (total) => bottom - ((bottom - EDGE.top) * (total - low)) / (high - low);
  const stride = Math.ceil(last / MOST_MARKS);
  const marked = [...points.keys()].filter((place) => place && (last - place) % stride === 0);

  const grid = levels.flatMap((level) => [
    svg("path", { class: "gridline", d: `M${left} ${yOf(level)} H${right}` }),
    svg("text", { x: left - 5, y: yOf(level) + 4, "text-anchor": "end" }, formatNumber(level)),
  ]);
  const deals = marked.map((place) => {
    const spot = { x: xOf(place), y: SIZE.height - 4, "text-anchor": "middle" };
    return svg("text", spot, String(points[place].deal));
  });
  const lines = names.map((_, player) => {
    const spots = points.map(({ totals }, index) => `${xOf(index)} ${yOf(totals[player])}`);
    const marks = marked.map((place) => spots[place]);
    return series(player, spots, marks);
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

/** Draw a player's line. @param {number} player @param {string[]} spots @param {string[]} marked */
function series(player, spots, marked) {
  const marks = marked.map((spot) =>
    svg("path", {
      class: "mark",
      d: MARKS[player % MARKS.length],
      transform: `translate(${spot})`,
    }),
  );
  const line = svg("path", { class: "series-line", d: `M${spots.join(" L")}` });
  const kind = player < MARKS.length ? "series" : "series hollow";
  return svg("g", { class: kind, "data-player": player }, line, ...marks);
}

/** @param {string} name @param {number} player @param {string[]} names */
function legend(name, player, names) {
  const sample = series(player, ["0 6", "44 6"], ["22 6"]);
  const picture = svg("svg", { viewBox: "0 0 44 12", "aria-hidden": "true" }, sample);
  return html("span", {}, picture, nameElement(name, names));
}

/** Return a few round numbers that span the totals. @param {number[]} totals @returns {number[]} */
function roundLevels(totals) {
  const [low, high] = [Math.min(...totals), Math.max(...totals)];
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
