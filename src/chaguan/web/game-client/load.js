// Loads a game's own part of the client. Shared code reaches a game only through these functions.
//
// Each rejects if a file does not arrive, so the caller chooses between `loadOrReload` and
// `loadOnDemand`.

import { loadStylesheet } from "../loader/lazy.js";

/** @import { GameClient, GameCoach, GamePictures, GameTable } from "./types.js" */

/** @type {GameCoach} For a game with no coach of its own: advice is shown in its notation. */
const PLAIN_COACH = {
  describe: (action) => ({ text: action, pieces: [] }),
  keysOf: () => [],
  choiceFor: () => undefined,
};

/**
 * Load a game's entry point, from the address at which server/web_files.py serves it.
 * @param {string} name @returns {Promise<GameClient>}
 */
export async function loadGame(name) {
  return (await import(`../../games/${name.replaceAll("-", "_")}/web/index.js`)).default;
}

/** @param {string} name @returns {Promise<GameTable>} */
export function loadTable(name) {
  return loadPart(name, (game) => game.table());
}

/**
 * Draw a game's cover. Its stylesheet is left out, since some pages show every game's cover.
 * @param {string} name
 */
export async function loadCover(name) {
  const game = await loadGame(name);
  return (await game.pictures()).cover();
}

/**
 * Load a game's pictures. Its cover stands in for any kind of picture that it does not draw.
 * @param {string} name @returns {Promise<Required<GamePictures>>}
 */
export async function loadPictures(name) {
  const pictures = await loadPart(name, (game) => game.pictures());
  const { cover } = pictures;
  return { bookPicture: cover, lessonPiece: cover, ruleSetPicture: cover, ...pictures };
}

/** @param {string} name @returns {Promise<GameCoach>} */
export function loadCoach(name) {
  return loadPart(name, async (game) => game.coach?.() ?? PLAIN_COACH);
}

/**
 * Load one part of a game together with its stylesheet, so that nothing is drawn unstyled.
 * @template Part @param {string} name @param {(game: GameClient) => Promise<Part>} load
 */
async function loadPart(name, load) {
  const game = await loadGame(name);
  const styles = game.stylesheet && loadStylesheet(game.stylesheet);
  const [part] = await Promise.all([load(game), styles]);
  return part;
}
