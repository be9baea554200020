// Heaven-Nine's pictures on the home page, in its book and in its lessons.

import { COVER, embedded, inGroups, piece, withLabel } from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";
import { bareDomino, domino, dominoBack, dominoName, setKnightRanks } from "./pieces.js";

/** Draw groups. A tile with no name is face down. @param {{groups: (string | null)[][]}} picture */
export function bookPicture({ groups }) {
  return inGroups(
    groups,
    (name) => (name ? bareDomino(name) : dominoBack()),
    (name) => (name ? dominoName(name) : say("heaven-nine.table.face-down")),
  );
}

/**
 * Draw a tile with its labels, which the lessons speak of.
 * @param {string} name @param {import("./types.js").HeavenNineView} view
 */
export function lessonPiece(name, view) {
  setKnightRanks(view.knights);
  return withLabel(domino(name), dominoName(name));
}

export function cover() {
  const fan = ["11", "66", "63", "44", "42"].map((name, place) => {
    const offset = place - 2;
    const box = { x: 134 + 56 * offset, y: 20 + 3.5 * offset ** 2, width: 52, height: 124 };
    return embedded(domino(name), box, 5 * offset);
  });
  return piece("cover", COVER, ...fan);
}
