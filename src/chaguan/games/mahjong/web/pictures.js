// Mahjong's pictures in its book and its lessons.

import { inGroups } from "../book/groups.js";
import { named, piece } from "../shell/art.js";
import { say } from "../shell/words.js";
import { stackShapes, tile, tileName } from "./pieces.js";

const STACK = { along: 14, across: 20 };

/** @param {{groups: string[][], stacks?: number}} picture */
export function draw({ groups, stacks }) {
  return stacks ? wall(stacks) : inGroups(groups, tile, tileName);
}

/** @param {number} stacks How many each player builds. */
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
  return named(art, say("book.wall", { count: stacks }));
}

export { namedTile as lessonPiece } from "./pieces.js";
