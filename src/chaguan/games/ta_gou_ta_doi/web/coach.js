// A Ta Gou Ta Doi action as advice: in words, and on the pieces that it uses.

import { drawnLast, handKeys } from "../../../web/drawing/seating.js";
import { say } from "../../../web/words.js";
import { disc, discBack } from "./pieces.js";
import { keyOfNextPiece, keyOfOffer } from "./ring.js";

/** @import { Description } from "../../../web/game-client/types.js" */
/** @import { Choice, TaGouTaDoiView } from "./types.js" */

/** @param {string} action @param {TaGouTaDoiView} view @returns {Description} */
export function describe(action, view) {
  const [verb, named] = action.split(" ");
  const piece = verb === "take" ? view.offered : named;
  const unnamed = verb === "draw" ? [discBack()] : [];
  const text = say(`advice.ta-gou-ta-doi.${verb}`, { piece });
  return { text, pieces: piece ? [disc(piece)] : unnamed };
}

/** @param {string} action @param {TaGouTaDoiView} view @returns {string[]} */
export function keysOf(action, view) {
  const [verb, piece] = action.split(" ");
  if (verb === "take") return [keyOfOffer(view)];
  if (verb === "draw") return [keyOfNextPiece(view)];
  const hand = drawnLast(view.hand, view.drawn);
  const keys = handKeys(hand);
  if (verb === "win") return view.drawn ? keys.slice(-1) : keys;
  return [keys[hand.lastIndexOf(piece)]];
}

/** @param {string} action @param {TaGouTaDoiView} view @returns {Choice | undefined} */
export function choiceFor(action, view) {
  const [verb, piece] = action.split(" ");
  if (verb === "win") return undefined;
  return piece ? { action, piece, key: keysOf(action, view)[0] } : { action };
}
