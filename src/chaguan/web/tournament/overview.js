// A tournament's own page, for its players and its organiser.

import { panel } from "../club/frame.js";
import { remember } from "../club/keys.js";
import { html } from "../ui/dom.js";
import { openDialog, updateDialog } from "../ui/overlays.js";
import { say, sayGameAndRules } from "../words.js";
import { Finder } from "./finder.js";
import { organiserOf } from "./organiser.js";
import { roundByRound, whereNext } from "./player.js";
import { redraw } from "./redraw.js";
import { RoundChoice } from "./round-choice.js";
import { byesLine, howToSit, tableCards, tablePath } from "./seating.js";
import { caveats, hasResults, howRanked, standingsTable } from "./standings.js";
import { openTable } from "./table-tools.js";
import { followersTools, organisersTools } from "./tools.js";
import { nameOf, roundOf, standingsTitle, titleOf } from "./wording.js";

/** @import { Following } from "./following.js" */
/** @import { Link, Organiser } from "./organiser.js" */

/**
 * @param {ReturnType<typeof import("../club/frame.js").frame>} page
 * @param {Following} following @param {Link} link
 */
export async function showOverview({ main, retitle }, following, link) {
  const organiser = await organiserOf(following, link);
  following.watch(() => {
    const { tournament, id } = following;
    const { game, options, is_over } = tournament;
    retitle(titleOf(tournament), sayGameAndRules(tournament));
    // Only the summary is written, so a key that another tab has kept is safe.
    remember("tournament", id, { game, options, is_over, title: titleOf(tournament) });
  });
  main.classList.add("overview");
  main.append(
    organiser ? organisersTools(organiser) : "",
    new Finder(following).element,
    halves(following),
    seatingPanel(following, organiser),
    standingsPanel(following),
    organiser ? "" : followersTools(following),
  );
}

/**
 * A narrow screen shows one of the two at a time, and turns to the standings once they are final.
 * @param {Following} following
 */
function halves(following) {
  const [seating, standings] = ["seating", "standings"].map((value) =>
    html("input", { type: "radio", name: "half", value }),
  );
  seating.checked = true;
  let wasOver = false;
  following.watch(() => {
    const { is_over } = following.tournament;
    if (is_over && !wasOver) standings.checked = true;
    wasOver = is_over;
  });
  const chips = [
    html("label", { class: "chip" }, seating, say("tournament.seating")),
    html("label", { class: "chip" }, standings, say("tournament.standings")),
  ];
  const legend = html("legend", { class: "visually-hidden" }, say("tournament.show"));
  return html("fieldset", { class: "halves unprinted" }, legend, ...chips);
}

/** @param {Following} following @param {Organiser | null} organiser */
function seatingPanel(following, organiser) {
  const heading = html("h2");
  const cards = html("div", { class: "stack" });
  const draw = () => {
    const { tournament, id } = following;
    const { round } = choice;
    /** @param {string} title @param {number} table */
    const opener = (title, table) => {
      const attributes = { "data-key": `${round}-${table}` };
      const href = tablePath(id, round, table);
      if (!organiser) return html("a", { ...attributes, href }, title);
      const click = () => openTable(organiser, round, table);
      return html("button", { ...attributes, type: "button", click }, title);
    };
    redraw(heading, roundOf(tournament, round));
    redraw(cards, byesLine(tournament, round), tableCards(tournament, round, opener));
  };
  const choice = new RoundChoice(following, draw);
  following.watch(draw);
  const element = panel(
    undefined,
    html("div", { class: "panel-head" }, heading, choice.element),
    cards,
    howToSit(following.tournament),
  );
  element.dataset.half = "seating";
  return element;
}

/** @param {Following} following */
function standingsPanel(following) {
  const content = html("div", { class: "stack" });
  const openPlayer = playerDialog(following);
  following.watch(() => {
    const { tournament } = following;
    /** @param {number} player */
    const name = (player) => {
      const click = () => openPlayer(player);
      const attributes = { type: "button", "data-key": player, click };
      return html("button", attributes, nameOf(tournament, player));
    };
    redraw(
      content,
      html("h2", {}, standingsTitle(tournament)),
      !hasResults(tournament) && html("p", { class: "aside" }, say("tournament.no-results")),
      ...caveats(tournament).map((note) => html("p", { class: "aside" }, note)),
      standingsTable(tournament, { name }),
    );
  });
  const element = panel(
    undefined,
    content,
    html("h3", {}, say("tournament.ranking.title")),
    html("div", { class: "stack aside" }, ...howRanked()),
  );
  element.dataset.half = "standings";
  return element;
}

/**
 * One player's next table and results, which follow the tournament while they are open.
 * @param {Following} following @returns {(player: number) => void} Opens them.
 */
function playerDialog(following) {
  /** @type {number | undefined} */
  let shown;
  /** @param {number} player */
  const content = (player) => {
    const { tournament, id } = following;
    return [whereNext(tournament, id, player), roundByRound(tournament, id, player)];
  };
  following.watch(() => shown !== undefined && updateDialog("one-player", content(shown)));
  return (player) => {
    shown = player;
    openDialog("one-player", following.tournament.names[player], content(player));
  };
}
