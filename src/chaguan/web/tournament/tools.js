// The buttons of a tournament's overview: those that everybody has, and the organiser's.

import { panel } from "../club/layout.js";
import { pathTo } from "../club/visited.js";
import { html, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog } from "../ui/overlays.js";
import { joinWithDots, language, say } from "../words.js";
import { openAttendance, openRenaming, openSetUp } from "./edit-dialogs.js";
import { openTableDialog } from "./table-dialog.js";

/** @import { LiveTournament, Organiser } from "./live-tournament.js" */
/** @import { Place } from "./types.js" */

/** @param {LiveTournament} live */
export function followersTools(live) {
  return html("div", { class: "tool-grid followers-tools unprinted" }, ...publicTools(live));
}

/** @param {Organiser} organiser */
export function organisersTools(organiser) {
  const own = pathTo("tournament", organiser.live.id, organiser.token);
  const linkName = say("tournament.tools.organisers-link");
  const showLink = () => openLink(own, linkName, say("tournament.tools.organisers-about"));
  const tools = [
    button(say("tournament.edit.attend"), icon("people"), () => openAttendance(organiser)),
    button(say("tournament.edit.rename"), icon("brush"), () => openRenaming(organiser)),
    button(say("tournament.edit.set-up"), icon("settings"), () => openSetUp(organiser)),
    button(linkName, icon("person"), showLink),
    ...publicTools(organiser.live),
  ];
  const element = panel(
    undefined,
    html("h2", { class: "visually-hidden" }, say("tournament.tools.organiser")),
    html("div", { class: "tool-grid" }, ...tools),
    html("p", { class: "aside" }, say("tournament.tools.organiser-about")),
    problemTables(organiser),
  );
  element.classList.add("organiser", "unprinted");
  return element;
}

/** Draw the buttons that everybody has. @param {LiveTournament} live */
function publicTools({ id, path }) {
  const own = pathTo("tournament", id);
  const share = () =>
    openLink(own, say("tournament.followers-link"), say("tournament.followers-about"));
  const projector = { href: `${own}?projector`, target: "_blank" };
  const file = { href: `${path}/standings.csv?language=${language}`, download: "" };
  return [
    link(say("tournament.tools.projector"), icon("eye"), projector),
    link(say("tournament.tools.print"), icon("print"), { href: `${own}?print` }),
    button(say("tournament.tools.share"), icon("share"), share),
    link(say("tournament.tools.save"), icon("download"), file),
  ];
}

/** @param {string} words @param {Element} symbol @param {() => void} click */
function button(words, symbol, click) {
  return html("button", { class: "button", type: "button", click }, symbol, words);
}

/** @param {string} words @param {Element} symbol @param {Record<string, string>} attributes */
function link(words, symbol, attributes) {
  return html("a", { class: "button", ...attributes }, symbol, words);
}

/** @param {string} path @param {string} name @param {string} about */
function openLink(path, name, about) {
  openDialog("share-link", name, [html("p", {}, about), linkCard(path, name)]);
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
