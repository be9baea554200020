// The buttons of a tournament's overview: those that everybody has, and the organiser's.

import { downloadButton } from "../club/download-button.js";
import { panel } from "../club/layout.js";
import { askToDelete, askToPutAway } from "../club/removing.js";
import { ownPathTo, pathTo } from "../club/visited.js";
import { withdrawButton } from "../club/withdraw-button.js";
import { html, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog, showError } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";
import { openAttendance, openRenaming, openSetUp, renamingTitle } from "./edit-dialogs.js";
import { openTableDialog } from "./table-dialog.js";

/** @import { LiveTournament } from "./live-tournament.js" */
/** @import { Organiser } from "./organiser.js" */
/** @import { Place } from "./types.js" */

/** @param {LiveTournament} live */
export function followersTools(live) {
  return html("div", { class: "tool-grid followers-tools unprinted" }, ...publicTools(live));
}

/** @param {Organiser} organiser */
export function organisersTools(organiser) {
  const { live } = organiser;
  const { room } = live.tournament;
  const showLink = () => openOrganisersLink(organiser);
  const tools = [
    button(say("tournament.edit.attend"), icon("people"), () => openAttendance(organiser)),
    button(renamingTitle(organiser.live.tournament), icon("brush"), () => openRenaming(organiser)),
    button(say("tournament.edit.set-up"), icon("settings"), () => openSetUp(organiser)),
    !room && button(say("tournament.tools.organisers-link"), icon("person"), showLink),
    ...publicTools(live),
  ];
  const about = say(room ? "club.organiser-in-room" : "tournament.tools.organiser-about");
  const element = panel(
    undefined,
    html("h2", { class: "visually-hidden" }, say("tournament.tools.organiser")),
    html("div", { class: "tool-grid" }, ...tools),
    html("p", { class: "aside" }, about),
    problemTables(organiser),
  );
  element.classList.add("organiser", "unprinted");
  return element;
}

/** Draw the buttons that everybody has. @param {LiveTournament} live */
function publicTools({ id, path, tournament: { room } }) {
  const about = say(room ? "club.share-in-room" : "tournament.followers-about");
  const share = () => openLink(pathTo("tournament", id), say("tournament.followers-link"), about);
  const projector = { href: ownPathTo("tournament", id, room, "?projector"), target: "_blank" };
  const print = { href: ownPathTo("tournament", id, room, "?print") };
  return [
    link(say("tournament.tools.projector"), icon("eye"), projector),
    link(say("tournament.tools.print"), icon("print"), print),
    button(say("tournament.tools.share"), icon("share"), share),
    downloadButton(say("tournament.tools.save"), `${path}/standings.csv`, room !== null),
  ];
}

/** Draw the buttons that end it, each for whoever may. @param {Organiser} organiser */
export function endingTools(organiser) {
  const { live } = organiser;
  const { id, tournament } = live;
  const { room } = tournament;
  const putAway = button(say("club.put-away.title"), icon("tick"), () => {
    if (room) askToPutAway(id, room).catch(showError);
  });
  const remove = button(say("club.delete.tournament"), icon("close"), () => {
    askToDelete({ kind: "tournament", id, room }, organiser.token).catch(showError);
  });
  const element = html("div", { class: "button-row ending-tools unprinted" }, putAway, remove);
  live.watch(() => {
    const { may_put_away, may_delete, is_over } = live.tournament;
    putAway.hidden = !may_put_away || is_over;
    remove.hidden = !may_delete && organiser.token === null;
    element.hidden = putAway.hidden && remove.hidden;
  });
  return element;
}

/** @param {Organiser} organiser */
function openOrganisersLink(organiser) {
  const lines = [say("club.renew.organiser-about"), say("club.renew.slips-about")];
  const withdraw = withdrawButton(lines, async () => {
    await organiser.renewKey();
    openOrganisersLink(organiser);
  });
  openLink(
    pathTo("tournament", organiser.live.id, organiser.token),
    say("tournament.tools.organisers-link"),
    say("tournament.tools.organisers-about"),
    [withdraw],
  );
}

/** @param {string} words @param {Element} symbol @param {() => void} click */
function button(words, symbol, click) {
  return html("button", { class: "button", type: "button", click }, symbol, words);
}

/** @param {string} words @param {Element} symbol @param {Record<string, string>} attributes */
function link(words, symbol, attributes) {
  return html("a", { class: "button", ...attributes }, symbol, words);
}

/** @param {string} path @param {string} name @param {string} about @param {Element[]} [buttons] */
function openLink(path, name, about, buttons) {
  openDialog("share-link", name, [html("p", {}, about), linkCard(path, name)], buttons);
}

/**
 * List the tables that need the organiser: those whose scores are missing, and those written on too
 * soon. The list is empty while there are none.
 * @param {Organiser} organiser
 */
function problemTables(organiser) {
  const { live } = organiser;
  const element = html("div", { class: "problem-tables stack", "aria-live": "polite" });
  /** @param {Place} place */
  const item = ({ round, table }) => {
    const { rounds, names } = live.tournament;
    const { players, state } = rounds[round - 1].tables[table - 1];
    const click = () => openTableDialog(organiser, round, table);
    const title = joinWithDots([
      say("tournament.place", { round, table }),
      say(`tournament.state.${state}`),
    ]);
    return html(
      "button",
      { class: "button", type: "button", "data-key": `${round}-${table}`, click },
      html("span", {}, title),
      html("small", {}, players.map((player) => names[player]).join(say("list-separator"))),
    );
  };
  /** @param {Place[]} places @param {string} title @param {string} about */
  const section = (places, title, about) =>
    places.length > 0 &&
    html(
      "section",
      { class: "caution stack" },
      html("h3", {}, title),
      html("p", { class: "aside" }, about),
      html("div", { class: "table-buttons" }, ...places.map(item)),
    );
  live.watch(() => {
    const { gaps, ahead, current } = live.tournament;
    redraw(
      element,
      section(ahead, say("tournament.gaps.early"), say("tournament.gaps.early-about", { current })),
      section(gaps, say("tournament.gaps.missing"), say("tournament.gaps.missing-about")),
    );
  });
  return element;
}
