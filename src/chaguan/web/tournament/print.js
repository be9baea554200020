// The print view: score slips, seating and standings, shown as they will be on paper.

import { pathTo } from "../club/visited.js";
import { select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { originForPhones } from "../ui/link-card.js";
import { showError } from "../ui/overlays.js";
import { formatSigned, say, sayGameAndRules } from "../words.js";
import {
  nameOf,
  oneTo,
  roundOf,
  seatName,
  standingsTitle,
  tablePoints,
  titleOf,
} from "./format.js";
import { organiserOf } from "./live-tournament.js";
import {
  byesLine,
  howToSit,
  nameLines,
  seatOf,
  tableCards,
  tablePath,
  whyUnseated,
} from "./seating.js";
import { caveats, howRanked, standingsTable } from "./standings.js";
import { qrCodeFor, RoundChoice, unreachableWarning } from "./widgets.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Link, LiveTournament, Organiser } from "./live-tournament.js" */
/** @import { Round, Tournament } from "./types.js" */

const KINDS = ["slips", "tables", "names", "standings"];
/** With more rounds than this, A4 has room for each one's points, but not for its score. */
const MAX_ROUNDS_WITH_SCORES = 10;
/** With this many lines, two slips fit on A4 and on American letter. */
const SLIP_LINES = 8;

/**
 * @param {ReturnType<typeof import("../club/layout.js").createPage>} page
 * @param {LiveTournament} live @param {Link} link
 */
export async function showPrintView({ main, retitle }, live, link) {
  const organiser = await organiserOf(live, link);
  const origin = await originForPhones();
  const slips = organiser && new ScoreSlips(organiser, origin);
  const kinds = KINDS.filter((name) => slips || name !== "slips");
  const first = live.tournament.is_over ? "standings" : kinds[0];
  const kind = select(kinds, first, (name) => say(`tournament.print.${name}`));
  kind.className = "choice";
  kind.ariaLabel = say("tournament.print.what");
  const paper = html("div", { class: "paper" });
  const caution = unreachableWarning();
  const printButton = html("button", { class: "button primary", click: () => window.print() });
  printButton.append(icon("print"), say("tournament.tools.print"));

  let drawn = "";
  const draw = async () => {
    const { tournament } = live;
    const name = kind.value;
    const version = name === "standings" ? tournament.changes : tournament.version;
    const wanted = `${name} ${choice.chosen} ${version}`;
    if (wanted === drawn) return;
    drawn = wanted;
    retitle(titleOf(tournament), back);
    choice.element.hidden = name === "standings";
    caution.hidden = name !== "slips" || origin !== null;
    const rounds = choice.chosen ? [choice.chosen] : oneTo(tournament.rounds.length);
    const seatingPage = name === "tables" ? tablesPrint : namesPrint;
    if (name === "standings") paper.replaceChildren(standingsPrint(tournament));
    else if (name === "slips" && slips) {
      printButton.disabled = true;
      await slips.draw(paper, tournament, rounds, () => wanted === drawn).catch(showError);
    } else paper.replaceChildren(...rounds.map((round) => seatingPage(tournament, round)));
    if (wanted === drawn) printButton.disabled = false;
  };
  const home = { href: pathTo("tournament", live.id) };
  const back = html("a", home, say("tournament.projector.back"));
  const choice = new RoundChoice(live, draw, say("tournament.print.all-rounds"));
  choice.element.value = String(live.tournament.current);
  kind.addEventListener("change", draw);

  const controls = html("div", { class: "button-row" }, kind, choice.element, printButton);
  document.body.classList.add("print-view");
  main.append(html("div", { class: "panel unprinted" }, controls, caution), paper);
  live.watch(draw);
}

/** @param {Tournament} tournament @param {number} round */
function tablesPrint(tournament, round) {
  const content = [byesLine(tournament, round), tableCards(tournament, round)];
  return seatingPrint(tournament, round, ...content);
}

/** @param {Tournament} tournament @param {number} round */
function namesPrint(tournament, round) {
  const list = html("ol", { class: "name-lines" }, ...nameLines(tournament, round));
  return seatingPrint(tournament, round, list);
}

/** @param {Tournament} tournament @param {number} round @param {Child[]} content */
function seatingPrint(tournament, round, ...content) {
  return printout(tournament, roundOf(tournament, round), howToSit(tournament), ...content);
}

/** @param {Tournament} tournament */
function standingsPrint(tournament) {
  const { rounds, begun } = tournament;
  const more = oneTo(begun).map((round) => ({
    heading: say("tournament.print.round", { round }),
    cell: (/** @type {number} */ player) =>
      roundResult(rounds[round - 1], player, begun <= MAX_ROUNDS_WITH_SCORES),
  }));
  const table = standingsTable(tournament, { more });
  return printout(
    tournament,
    standingsTitle(tournament),
    ...caveats(tournament).map((note) => html("p", {}, note)),
    html("div", { class: "scrolls-sideways", tabindex: 0 }, table),
    html("div", { class: "small-print" }, ...howRanked()),
  );
}

/** @param {Round} round @param {number} player @param {boolean} hasRoom */
function roundResult(round, player, hasRoom) {
  const place = seatOf(round, player);
  if (!place) return html("small", {}, whyUnseated(round, player));
  const { points, scores } = place.table;
  if (points.length === 0) return "";
  const score = hasRoom && html("small", {}, formatSigned(scores[place.seat]));
  return html("span", {}, tablePoints(points[place.seat]), score);
}

/** @param {Tournament} tournament @param {string} heading @param {Child[]} content */
function printout(tournament, heading, ...content) {
  const about = html(
    "p",
    {},
    html("bdi", {}, titleOf(tournament)),
    " · ",
    sayGameAndRules(tournament),
  );
  const header = html("header", {}, html("h2", {}, heading), about);
  return html("section", { class: "print" }, header, html("div", {}, ...content));
}

/** Draws a paper slip for each table: its players, its key as a QR code, and room to score. */
class ScoreSlips {
  /** @type {Map<string, HTMLElement>} By link. */
  #codes = new Map();

  /** @param {Organiser} organiser @param {string | null} origin */
  constructor(organiser, origin) {
    this.organiser = organiser;
    this.origin = origin;
  }

  /**
   * Draw the slips, and then their codes one at a time, since there may be hundreds.
   * @param {HTMLElement} paper @param {Tournament} tournament @param {number[]} rounds
   * @param {() => boolean} isWanted False once something else is to be printed.
   */
  async draw(paper, tournament, rounds, isWanted) {
    const places = rounds.flatMap((round) =>
      oneTo(tournament.rounds[round - 1].tables.length).map((table) => ({ round, table })),
    );
    const slips = places.map(({ round, table }) => scoreSlip(tournament, round, table));
    paper.replaceChildren(...slips);
    if (!this.origin) return;
    const keys = await this.organiser.tableKeys();
    for (const [place, { round, table }] of places.entries()) {
      const { id } = this.organiser.live;
      const path = tablePath(id, round, table, keys[round - 1][table - 1]);
      const name = say("tournament.key.link");
      const code = this.#codes.get(path) ?? (await qrCodeFor(this.origin, path, name));
      this.#codes.set(path, code);
      if (!isWanted()) return;
      const words = html("p", { class: "scan" }, say("tournament.print.scan"));
      slips[place].querySelector("header")?.append(words, code);
    }
  }
}

/** @param {Tournament} tournament @param {number} round @param {number} table */
function scoreSlip(tournament, round, table) {
  const { players } = tournament.rounds[round - 1].tables[table - 1];
  const titles = html(
    "div",
    {},
    html("h2", {}, say("tournament.place", { round, table })),
    html("p", { dir: "auto" }, titleOf(tournament)),
    html("p", {}, sayGameAndRules(tournament)),
  );
  const headings = players.map((player, seat) => {
    const side = html("small", { class: "side" }, seatName(tournament, seat));
    return html("th", { scope: "col" }, side, nameOf(tournament, player));
  });
  /** @param {string} label */
  const line = (label) =>
    html("tr", {}, html("th", { scope: "row" }, label), ...players.map(() => html("td")));
  const grid = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("td"), ...headings)),
    html("tbody", {}, ...oneTo(SLIP_LINES).map(String).map(line)),
    html("tfoot", {}, line(say("tournament.print.total"))),
  );
  return html("section", { class: "score-slip" }, html("header", {}, titles), grid);
}
