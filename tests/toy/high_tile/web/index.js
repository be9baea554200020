// High Tile in the browser. A real game keeps each part in a module, and imports it when asked.

import { COVER, centredText, inGroups, piece, rect } from "../../../web/drawing/svg.js";
import { say } from "../../../web/words.js";

/** @import { View } from "../../../web/api/types.js" */
/** @import { Frame, GameClient, Scene } from "../../../web/game-client/types.js" */

const TILE = { width: 48, height: 64 };
const PITCH = 56;

/** @param {string} letter */
function tile(letter) {
  const face = rect("letter-tile", 0, 0, TILE.width, TILE.height, 6);
  return piece("high-tile", TILE, face, centredText("letter", letter, 24, 32, 32));
}

/**
 * Lay out the tricks in two rows, and the hand below them. A tap chooses a tile.
 * @param {Scene<View & {hand: string[], played: string[]}, string>} scene
 * @returns {Frame}
 */
function draw({ view, prompt, near, size, choice, choose, act, nameTag }) {
  const left = (size.width - 5 * PITCH) / 2;
  /** @param {string} letter @param {number} column @param {number} y */
  const item = (letter, column, y) => ({
    key: `played:${letter}`,
    twin: letter,
    label: letter,
    box: { x: left + column * PITCH, y, ...TILE },
    art: () => tile(letter),
  });
  const played = view.played.map((letter, place) =>
    item(letter, Math.floor(place / 2), place % 2 === near ? 136 : 64),
  );
  const hand = view.hand.map((letter, place) => ({
    ...item(letter, place, size.height - 128),
    key: `hand:${letter}`,
    marks: { playable: Boolean(prompt), chosen: letter === choice },
    onTap: () => choose(prompt ? letter : undefined),
  }));
  const tags = [0, 1].map((seat) =>
    nameTag(seat, { x: left, y: seat === near ? size.height - 48 : 8, width: 160, height: 40 }),
  );
  /** @type {Frame["buttons"]} */
  const buttons = [];
  if (choice) {
    const text = say("high-tile.table.play", { tile: choice });
    buttons.push({ text, kind: "primary", onTap: () => act(`play ${choice}`) });
  }
  return { items: [...played, ...hand, ...tags], buttons };
}

/** @type {GameClient} */
export default {
  table: async () => ({ draw }),
  pictures: async () => ({
    // The home page loads no game's stylesheet, so a cover has only the shared paints.
    cover: () =>
      piece(
        "cover",
        COVER,
        rect("ivory", 112, 26, 96, 128, 12),
        centredText("red", "p", 160, 90, 64),
      ),
    bookPicture: ({ groups }) => inGroups(groups, tile, String),
  }),
  stylesheet: new URL("style.css", import.meta.url),
};
