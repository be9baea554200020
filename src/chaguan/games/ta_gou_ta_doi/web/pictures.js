// Ta Gou Ta Doi's pictures on the home page, in its book and in its lessons.

import { around, scaled } from "../../../web/drawing/geometry.js";
import { COVER, embedded, inGroups, piece, withLabel } from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";
import { DISC, disc, discBack, discName, emptyPlace, towards } from "./pieces.js";

const SIZE = { width: 300, height: 300 };
const CENTRE = { x: 150, y: 152 };

/** @param {{groups: string[][], stacks?: number}} picture */
export function bookPicture({ groups, stacks }) {
  return stacks ? ring(stacks, groups.flat()) : inGroups(groups, disc, discName);
}

/** Draw the ring round the turned pieces. @param {number} stacks @param {string[]} turned */
function ring(stacks, turned) {
  const places = Array.from({ length: stacks + 1 }, (_, stack) => {
    const spot = towards(CENTRE, 124, 0.25 + stack / (stacks + 1));
    return embedded(stack ? discBack(2) : emptyPlace(), around(spot, scaled(DISC, 41)));
  });
  const faceUp = turned.map((name, place) => {
    const spot = { ...CENTRE, x: CENTRE.x + 72 * (place - 0.5) };
    return embedded(disc(name), around(spot, scaled(DISC, 66)));
  });
  const label = say("book.ring", { count: stacks, names: turned.map(discName) });
  return withLabel(piece("square", SIZE, ...places, ...faceUp), label);
}

export { namedDisc as lessonPiece } from "./pieces.js";

export function cover() {
  const ring = [-3, 3, -2, 2, -1, 1, 0].map((offset) => {
    const box = { x: 141 + 40 * offset, y: 14 + 3.6 * offset ** 2, width: 38, height: 42 };
    return embedded(discBack(2), box);
  });
  const sets = [
    embedded(disc("r1"), { x: 24, y: 98, width: 64, height: 70 }),
    embedded(disc("b8"), { x: 87, y: 84, width: 64, height: 70 }),
    embedded(disc("r2"), { x: 169, y: 84, width: 64, height: 70 }),
    embedded(disc("b2"), { x: 232, y: 98, width: 64, height: 70 }),
  ];
  return piece("cover", COVER, ...ring, ...sets);
}
