// The shapes of Ta Gou Ta Doi's view, and of what its player has picked.

/** @import { View } from "../../../web/api/types.js" */
/** @import { Scene as GameScene } from "../../../web/game-client/types.js" */

/**
 * @typedef {object} TaGouTaDoiFields
 * @property {string[]} hand
 * @property {string | null} drawn
 * @property {number[]} hand_sizes
 * @property {string[][] | null} open_hands
 * @property {string[]} discards
 * @property {string | null} offered
 * @property {number} stock_size
 * @property {string[][]} winning_sets
 */
/** @typedef {View & TaGouTaDoiFields} TaGouTaDoiView */
/** @typedef {{action: string, key?: string, piece?: string}} Choice */
/** @typedef {GameScene<TaGouTaDoiView, Choice>} Scene */

export {};
