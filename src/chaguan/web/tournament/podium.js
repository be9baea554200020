// Who came first, second and third, for the end of the evening.

import { clubIcon } from "../club/icons.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { MEDALS } from "./standings.js";
import { merits, nameOf, oneTo } from "./wording.js";

/** @import { Tournament } from "./types.js" */

const MOST_ON_A_STEP = 4;

/** Those who share a rank share a step. @param {Tournament} tournament */
export function podium(tournament) {
  /** @param {number} rank */
  const step = (rank) => {
    const rows = tournament.standings.filter((row) => row.rank === rank);
    if (rows.length === 0) return false;
    const names = rows.slice(0, MOST_ON_A_STEP).map(({ player }) => nameOf(tournament, player));
    const count = rows.length - names.length;
    const [points, score] = merits(rows[0]);
    return html(
      "li",
      { "data-medal": rank },
      rank === 1 && clubIcon("cup"),
      ...names,
      count > 0 && html("p", {}, say("tournament.projector.more", { count })),
      html(
        "div",
        { class: "step" },
        html("span", { class: "rank-mark" }, String(rank)),
        html("p", {}, say("tournament.projector.merits", { points, score })),
      ),
    );
  };
  return html("ol", { class: "podium" }, ...oneTo(MEDALS).map(step));
}
