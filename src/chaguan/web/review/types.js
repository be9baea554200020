// The shapes that the server sends for a replay and its review.

/** @import { GameEvent, HandOver, Paragraph } from "../api/types.js" */
/**
 * @typedef {object} Result
 * @property {number[]} scores
 * @property {number[]} returns
 * @property {number} taken_back
 * @property {number[]} stood_in The people for whom a bot chose a move.
 * @property {Omit<HandOver, "deal">[]} hand_overs
 * @property {boolean} outdated
 */

/**
 * @typedef {object} PastMatch
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {{kind: string, name: string | null}[]} players
 * @property {{id: string, name: string, own_seat: number | null} | null} room
 * @property {Result[]} results
 */

/** @typedef {{moves_made: number, events: GameEvent[], changes: object}} Step */

/** @typedef {{action: string, reason: Paragraph[]}} Play */

/**
 * @typedef {object} Note
 * @property {number} move
 * @property {Play} played
 * @property {Play | null} best Null if it is what was played.
 * @property {number} value
 * @property {number} loss
 * @property {boolean} is_mistake
 * @property {number} decimals How many decimals of `value` and `loss` are meaningful.
 */

/** @typedef {{total: number | null, notes: Note[], marked: number[] | null}} Progress */

/**
 * The position in a record that the page shows.
 * @typedef {{deal: number, seat: number, handsOpen: boolean, movesMade: number}} Place
 */

export {};
