// The chart of ranks.

import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { namedDomino } from "./pieces.js";

// Each row's tiles, by column. Tiles of one mixed family share a column.
const SCHOLARS = "66 11 44 31 55 33 22 65 64 61 51";
const KNIGHTS = ["63 62 52 32", "54 53 43 41"];
const CHICKENS = "42 21";

/** @param {string} tiles @param {number} firstColumn */
function row(tiles, firstColumn) {
  return tiles.split(" ").map((name, place) => {
    const art = namedDomino(name);
    art.style.gridColumn = String(firstColumn + place);
    return art;
  });
}

export function rankChart() {
  return html(
    "div",
    { class: "ranks" },
    html("h3", {}, say("heaven-nine.scholars")),
    ...row(SCHOLARS, 1),
    html("h3", {}, say("heaven-nine.knights")),
    ...row(KNIGHTS[0], 1),
    ...row(CHICKENS, 6),
    ...row(KNIGHTS[1], 1),
    html("p", {}, say("heaven-nine.table.ranks-about")),
  );
}
