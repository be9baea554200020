// This season at a glance, for the room's own page: the leaders, and what the reader owes.

import { panel } from "../club/layout.js";
import { roomPath } from "../room/links.js";
import { html, redraw } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { sayMatches, sayPlayed, seasonName } from "./format.js";
import { leagueTable } from "./league-table.js";
import { LiveAnswer } from "./live-answer.js";
import { ownUnpaidLinks } from "./unpaid.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Glance } from "./types.js" */

/**
 * Return a panel that keeps itself up to date, and is hidden until it has something to show.
 * Its styles are in tables.css.
 * @param {LiveRoom} live
 */
export function seasonAtAGlance(live) {
  const element = panel(undefined);
  element.hidden = true;
  /** @param {Glance} glance */
  const draw = ({ season, shown, league, rows, unpaid }) => {
    const own = ownUnpaidLinks(live, unpaid);
    const href = roomPath(live.id, "/season");
    element.hidden = shown === null && own.length === 0;
    redraw(
      element,
      html("h2", { dir: "auto" }, seasonName(live.room.seasons[season - 1])),
      ...own,
      shown && aside(joinWithDots([sayPlayed(shown), sayMatches(shown.matches)])),
      shown && leagueTable(live, league, rows),
      html("a", { class: "button", href }, say("season.see-all")),
    );
  };
  new LiveAnswer(live, () => "/glance", draw);
  return element;
}
