// Heaven-Nine's pictures in its book and its lessons.

import { inGroups } from "../book/groups.js";
import { named } from "../shell/art.js";
import { say } from "../shell/words.js";
import { bareDomino, domino, dominoBack, dominoName, rankKnights } from "./pieces.js";

/** @param {{groups: (string | null)[][]}} picture A tile with no name is face down. */
export function draw({ groups }) {
  return inGroups(
    groups,
    (name) => (name ? bareDomino(name) : dominoBack()),
    (name) => (name ? dominoName(name) : say("heaven-nine.table.face-down")),
  );
}

/**
 * It keeps its labels, which the lessons speak of.
 * @param {string} name @param {import("./table.js").HeavenNineView} view
 */
export function lessonPiece(name, view) {
  rankKnights(view.knights);
  return named(domino(name), dominoName(name));
}
