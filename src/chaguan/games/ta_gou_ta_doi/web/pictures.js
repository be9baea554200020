// Ta Gou Ta Doi's pictures in its book and its lessons.

import { inGroups } from "../book/groups.js";
import { named, piece, placed } from "../shell/art.js";
import { around, scaled } from "../shell/boxes.js";
import { say } from "../shell/words.js";
import { DISC, disc, discBack, discName, emptyPlace } from "./pieces.js";
import { towards } from "./ring.js";

const SIZE = { width: 300, height: 300 };
const CENTRE = { x: 150, y: 152 };

/** @param {{groups: string[][], stacks?: number}} picture */
export function draw({ groups, stacks }) {
  return stacks ? ring(stacks, groups.flat()) : inGroups(groups, disc, discName);
}

/** @param {number} stacks How many are face down. @param {string[]} turned */
function ring(stacks, turned) {
  const places = Array.from({ length: stacks + 1 }, (_, stack) => {
    const spot = towards(CENTRE, 124, 0.25 + stack / (stacks + 1));
    return placed(stack ? discBack(2) : emptyPlace(), around(spot, scaled(DISC, 41)));
  });
  const faceUp = turned.map((name, place) => {
    const spot = { ...CENTRE, x: CENTRE.x + 72 * (place - 0.5) };
    return placed(disc(name), around(spot, scaled(DISC, 66)));
  });
  const label = say("book.ring", { count: stacks, names: turned.map(discName) });
  return named(piece("square", SIZE, ...places, ...faceUp), label);
}

export { namedDisc as lessonPiece } from "./pieces.js";
