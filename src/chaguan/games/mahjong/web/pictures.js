// Mahjong's pictures on the home page, in its book and in its lessons.

import { COVER, embedded, inGroups, piece, withLabel } from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";
import { stackShapes, tile, tileName, wallStack } from "./pieces.js";

const STACK = { along: 14, across: 20 };

/** @param {{groups: string[][], stacks?: number}} picture */
export function bookPicture({ groups, stacks }) {
  return stacks ? wall(stacks) : inGroups(groups, tile, tileName);
}

/** Draw the whole wall, with so many stacks a side. @param {number} stacks */
function wall(stacks) {
  const { along, across } = STACK;
  const far = across + stacks * along;
  const places = Array.from({ length: stacks }, (_, stack) => across + stack * along);
  const boxes = [0, far].flatMap((edge) => [
    ...places.map((x) => ({ x, y: edge, width: along, height: across })),
    ...places.map((y) => ({ x: edge, y, width: across, height: 1.3 * along })),
  ]);
  const size = { width: far + across, height: far + across };
  const art = piece("square", size, ...boxes.flatMap((box) => stackShapes(2, box)));
  return withLabel(art, say("book.wall", { count: stacks }));
}

export { namedTile as lessonPiece } from "./pieces.js";

export function cover() {
  const wall = Array.from({ length: 9 }, (_, place) =>
    embedded(wallStack(place < 7 ? 2 : 1), { x: 34 + 28 * place, y: 10, width: 28, height: 37 }),
  );
  const hand = ["5p", "8m", "1s", "6z", "7z"].map((name, place) => {
    const offset = place - 2;
    const box = { x: 131 + 58 * offset, y: 66 + 4 * offset ** 2, width: 58, height: 77 };
    return embedded(tile(name), box, 7 * offset);
  });
  return piece("cover", COVER, ...wall, ...hand);
}
