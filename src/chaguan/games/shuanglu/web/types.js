// The shapes of Shuanglu's view, and of what its player has picked.

/** @import { GameEvent, View } from "../../../web/api/types.js" */
/** @import { Scene as GameScene } from "../../../web/game-client/types.js" */

/** @typedef {{start: number, end: number, die: number, hits: boolean, stage: number}} Step */
/**
 * @typedef {object} TurnStage
 * @property {number[]} dice
 * @property {number[]} pips
 * @property {Step[]} steps
 * @property {string | null} action
 * @property {number[][]} [makes] The points of each pattern that ending here would earn.
 * @property {GameEvent} [warning]
 */

/**
 * @typedef {object} Layout
 * @property {number[]} start
 * @property {"cubes" | "long" | "called"} dice
 * @property {number | null} gate
 * @property {boolean} from_hand
 * @property {boolean} bears_off
 * @property {string | null} pattern
 */
/**
 * @typedef {object} ShuangluFields
 * @property {number[][]} horses
 * @property {number[]} pips
 * @property {number[]} dice
 * @property {Layout} layout
 * @property {boolean} gates_open
 * @property {boolean} one_horse
 * @property {number[][][]} shapes
 */
/** @typedef {View & ShuangluFields} ShuangluView */
/** @typedef {{moves: Step[][], held?: number}} Choice The moves so far, and the horse in hand. */
/** @typedef {GameScene<ShuangluView, Choice>} Scene */

export {};
