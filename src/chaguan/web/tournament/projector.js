// The seating and the standings in large type. It holds no key, and turns its own pages.

import { pathTo } from "../club/keys.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { originForPhones } from "../ui/link-card.js";
import { say, sayGameAndRules } from "../words.js";
import { codeFor, onlyHere } from "./codes.js";
import { Pager } from "./pager.js";
import { podium } from "./podium.js";
import { redraw } from "./redraw.js";
import { RoundChoice } from "./round-choice.js";
import { byesLine, nameLines, tableCards } from "./seating.js";
import { caveats, hasResults, howRanked, MEDALS, standingsTable } from "./standings.js";
import { placesInWords, roundOf, standingsTitle, titleOf } from "./wording.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Following } from "./following.js" */
/** @import { Tournament } from "./types.js" */

/** projector.css makes room for this many lines. */
const LINES = 16;
const COLUMNS = 2;
/** A long name shrinks this far before it is cut short. */
const SMALLEST_NAME = 0.6;

/**
 * @param {ReturnType<typeof import("../club/frame.js").frame>} page
 * @param {Following} following
 */
export async function project({ main, retitle }, following) {
  following.isKeen = true;
  const titles = html("div");
  const seating = html("section", { class: "on-the-wall seats-on-show" });
  const standings = html("section", { class: "on-the-wall ranks-on-show" });
  const draw = () => {
    const { tournament } = following;
    retitle(titleOf(tournament));
    const title = html("h1", { dir: "auto" }, titleOf(tournament));
    redraw(titles, title, html("p", {}, sayGameAndRules(tournament)));
    const isPrizegiving = tournament.is_over && hasResults(tournament) && !choice.chosen;
    if (isPrizegiving) redraw(seating, podium(tournament));
    else if (isHeldUp(tournament) && !choice.chosen) redraw(seating, ...gapsPage(tournament));
    else redraw(seating, ...seatingPage(tournament, choice.round, pager));
    redraw(standings, ...standingsPage(tournament, pager));
    fitNames(main);
  };
  const choice = new RoundChoice(following, draw);
  const pager = new Pager(draw);
  const invitation = html("div", { class: "invitation" });
  const own = pathTo("tournament", following.id);
  const controls = html(
    "div",
    { class: "wall-controls" },
    choice.element,
    pager.button,
    document.fullscreenEnabled &&
      buttonFor({ text: say("tournament.projector.full-screen"), onTap: switchFullScreen }),
    html("a", { class: "button", href: own }, say("tournament.projector.back")),
  );
  document.body.classList.add("projector");
  main.append(
    html("div", { class: "wall-side" }, titles, invitation, controls),
    seating,
    standings,
  );
  following.watch(draw);
  addEventListener("resize", draw);
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);

  const origin = await originForPhones();
  if (!origin) invitation.append(onlyHere());
  else {
    const code = await codeFor(origin, own, say("tournament.followers-link"));
    invitation.append(code, html("p", {}, say("tournament.scan")));
  }
}

function switchFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** Nobody touches this computer for an hour at a time. Where that is refused, it may sleep. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

/** @param {HTMLElement} wall */
function fitNames(wall) {
  const names = /** @type {HTMLElement[]} */ ([...wall.querySelectorAll("bdi, .byes")]);
  for (const name of names) name.style.fontSize = "";
  const shares = names.map((name) => name.clientWidth / fullWidth(name));
  for (const [place, share] of shares.entries()) {
    // The widths are rounded, so a little is kept in hand.
    if (share < 1) names[place].style.fontSize = `${Math.max(0.98 * share, SMALLEST_NAME)}em`;
  }
}

/** @param {Element} name One that is in parts has each cut short by itself. */
function fullWidth(name) {
  const parts = name.children.length ? [...name.children] : [name];
  return parts.reduce((width, { scrollWidth }) => width + scrollWidth, 0);
}

/** @param {Tournament} tournament The last round is over, and an earlier one is not. */
function isHeldUp({ rounds, current, gaps }) {
  return current === rounds.length && gaps.length > 0 && gaps.every(({ round }) => round < current);
}

/** @param {Tournament} tournament @returns {Child[]} */
function gapsPage({ gaps }) {
  const lines = placesInWords(gaps).map((place) => html("li", {}, place));
  return [heading(say("tournament.gaps.missing")), html("ul", { class: "held-up" }, ...lines)];
}

/**
 * By table while all the tables fit. In a crowd, one's own name is quicker to find in a list.
 * @param {Tournament} tournament @param {number} round @param {Pager} pager @returns {Child[]}
 */
function seatingPage(tournament, round, pager) {
  const { tables } = tournament.rounds[round - 1];
  const title = roundOf(tournament, round);
  const linesACard = tables[0].players.length + 1;
  if (Math.ceil(tables.length / COLUMNS) * linesACard <= LINES) {
    return [heading(title), tableCards(tournament, round), byesLine(tournament, round)];
  }
  const { items, number } = pager.pageOf(nameLines(tournament, round), COLUMNS * LINES);
  return [heading(title, number), html("ol", { class: "name-lines" }, ...items)];
}

/**
 * The leaders head every page.
 * @param {Tournament} tournament @param {Pager} pager @returns {Child[]}
 */
function standingsPage(tournament, pager) {
  const title = standingsTitle(tournament);
  if (!hasResults(tournament)) {
    const wait = html("p", { class: "waiting" }, say("tournament.no-results"));
    return [heading(title), wait, html("div", { class: "stack how-ranked" }, ...howRanked())];
  }
  const ranked = tournament.standings.filter(({ rank }) => rank !== null);
  const { items, number } = pager.pageOf(ranked.slice(MEDALS), LINES - MEDALS);
  const [note = say("tournament.ranked-by")] = caveats(tournament);
  return [
    heading(title, number),
    standingsTable(tournament, { rows: [...ranked.slice(0, MEDALS), ...items] }),
    html("p", { class: "footnote" }, note),
  ];
}

/** @param {string} title @param {string} [number] */
function heading(title, number) {
  return html("h2", {}, title, number && html("small", {}, number));
}
