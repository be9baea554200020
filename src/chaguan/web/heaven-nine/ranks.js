// The chart of ranks.

import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { namedDomino, SCHOLARS } from "./pieces.js";

/** @param {(string | undefined)[]} tiles By column. */
function row(tiles) {
  return tiles.flatMap((name, column) => {
    if (!name) return [];
    const art = namedDomino(name);
    art.style.gridColumn = String(column + 1);
    return [art];
  });
}

/** @param {import("./table.js").HeavenNineView} view Equal Knights share a column. */
export function rankChart({ knights }) {
  return html(
    "div",
    { class: "ranks" },
    html("h3", {}, say("heaven-nine.scholars")),
    ...row(SCHOLARS),
    html("h3", {}, say("heaven-nine.knights")),
    ...row(knights.map((equals) => equals[0])),
    ...row(knights.map((equals) => equals[1])),
    html("p", {}, say("heaven-nine.table.ranks-about")),
  );
}
