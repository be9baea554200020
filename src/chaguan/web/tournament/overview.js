// A tournament's main view, for its players and its organiser.

import { panel } from "../club/layout.js";
import { recordVisit } from "../club/visited.js";
import { html, redraw } from "../ui/dom.js";
import { openDialog, updateDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { nameOf, roundOf, sayTerms, standingsTitle, titleOf } from "./format.js";
import { Organiser } from "./organiser.js";
import { nextTableCard, PlayerFinder, resultsTable } from "./players.js";
import { byesLine, howToSit, tableCards, tablePath } from "./seating.js";
import { caveats, hasResults, howRanked, standingsTable } from "./standings.js";
import { openTableDialog } from "./table-dialog.js";
import { endingTools, followersTools, organisersTools } from "./tools.js";
import { RoundChoice } from "./widgets.js";

/** @import { ClubPage } from "../club/layout.js" */
/** @import { LiveTournament } from "./live-tournament.js" */
/** @import { Link } from "./organiser.js" */

/** @param {ClubPage} page @param {LiveTournament} live @param {Link} link */
export async function showOverview({ main, retitle }, live, link) {
  const organiser = await Organiser.start(live, link);
  live.watch(() => {
    const { tournament, id } = live;
    const { game, options, is_over, room, may_organise } = tournament;
    retitle(titleOf(tournament), sayTerms(tournament));
    // Only the summary is written, so a key that another tab has kept is safe.
    const summary = { game, options, is_over, title: titleOf(tournament) };
    const inRoom = room && { roomId: room.id, isWritable: may_organise };
    recordVisit("tournament", id, { ...summary, ...inRoom });
  });
  main.classList.add("overview");
  const [own, followers] = [organisersTools(organiser), followersTools(live)];
  const ending = endingTools(organiser);
  main.append(
    new PlayerFinder(live).element,
    tabs(live),
    seatingPanel(live, organiser),
    standingsPanel(live),
    ending,
  );
  live.watch(() => {
    const { isActive } = organiser;
    (isActive ? followers : own).remove();
    if (isActive && !own.isConnected) main.prepend(own);
    if (!isActive && !followers.isConnected) ending.before(followers);
  });
}

/**
 * Draw the tabs by which a narrow screen shows the seating or the standings. They switch to the
 * standings once those are final.
 * @param {LiveTournament} live
 */
function tabs(live) {
  const [seating, standings] = ["seating", "standings"].map((value) =>
    html("input", { type: "radio", name: "tab", value }),
  );
  seating.checked = true;
  let wasOver = false;
  live.watch(() => {
    const { is_over } = live.tournament;
    if (is_over && !wasOver) standings.checked = true;
    wasOver = is_over;
  });
  const chips = [
    html("label", { class: "chip" }, seating, say("tournament.seating")),
    html("label", { class: "chip" }, standings, say("tournament.standings")),
  ];
  const legend = html("legend", { class: "visually-hidden" }, say("tournament.show"));
  return html("fieldset", { class: "overview-tabs unprinted" }, legend, ...chips);
}

/** @param {LiveTournament} live @param {Organiser} organiser */
function seatingPanel(live, organiser) {
  const heading = html("h2");
  const cards = html("div", { class: "stack" });
  const draw = () => {
    const { tournament, id } = live;
    const { round } = choice;
    /** @param {string} title @param {number} table */
    const opener = (title, table) => {
      const attributes = { "data-key": `${round}-${table}` };
      const href = tablePath(tournament, id, round, table);
      if (!organiser.isActive) return html("a", { ...attributes, href }, title);
      const click = () => openTableDialog(organiser, round, table);
      return html("button", { ...attributes, type: "button", click }, title);
    };
    redraw(heading, roundOf(tournament, round));
    redraw(cards, byesLine(tournament, round), tableCards(tournament, round, opener));
  };
  const choice = new RoundChoice(live, draw);
  live.watch(draw);
  const element = panel(
    undefined,
    html("div", { class: "panel-head" }, heading, choice.element),
    cards,
    howToSit(live.tournament),
  );
  element.dataset.tab = "seating";
  return element;
}

/** @param {LiveTournament} live */
function standingsPanel(live) {
  const content = html("div", { class: "stack" });
  const openPlayer = playerDialog(live);
  live.watch(() => {
    const { tournament } = live;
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
  element.dataset.tab = "standings";
  return element;
}

/**
 * Prepare a live dialog with one player's next table and results.
 * @param {LiveTournament} live
 * @returns {(player: number) => void} A function that opens it.
 */
function playerDialog(live) {
  /** @type {number | undefined} */
  let shown;
  /** @param {number} player */
  const content = (player) => {
    const { tournament, id } = live;
    return [nextTableCard(tournament, id, player), resultsTable(tournament, id, player)];
  };
  live.watch(() => shown !== undefined && updateDialog("player-dialog", content(shown)));
  return (player) => {
    shown = player;
    openDialog("player-dialog", live.tournament.names[player], content(player));
  };
}
