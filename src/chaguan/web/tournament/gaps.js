// The tables that need the organiser: those whose scores are missing, and those written on too soon.

import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { redraw } from "./redraw.js";
import { openTable } from "./table-tools.js";

/** @import { Organiser } from "./organiser.js" */
/** @import { Place } from "./types.js" */

/** @param {Organiser} organiser It is empty while there are none. */
export function gapList(organiser) {
  const { following } = organiser;
  const element = html("div", { class: "gaps stack", "aria-live": "polite" });
  /** @param {Place} place */
  const item = ({ round, table }) => {
    const { rounds, names } = following.tournament;
    const { players, state } = rounds[round - 1].tables[table - 1];
    const click = () => openTable(organiser, round, table);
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
      html("div", { class: "gap-buttons" }, ...places.map(item)),
    );
  following.watch(() => {
    const { gaps, ahead, current } = following.tournament;
    redraw(
      element,
      section(ahead, say("tournament.gaps.early"), say("tournament.gaps.early-about", { current })),
      section(gaps, say("tournament.gaps.missing"), say("tournament.gaps.missing-about")),
    );
  });
  return element;
}
