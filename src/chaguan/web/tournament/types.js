// The types of a tournament as the server sends it. A player is an index in `names`, and rounds
// count from 1.

/**
 * @typedef {object} Table
 * @property {number[]} players By seat, like `points` and `scores`, which start empty.
 * @property {number[]} points
 * @property {number[]} scores
 * @property {"waiting" | "playing" | "over" | "waived"} state
 */

/** @typedef {{round: number, table: number}} Place */
/** @typedef {{tables: Table[], byes: number[]}} Round */

/**
 * @typedef {object} Row One line of the standings.
 * @property {number} player
 * @property {number | null} rank
 * @property {number} points
 * @property {number} score
 * @property {number} firsts
 * @property {boolean} has_left
 */

/**
 * @typedef {object} Tournament
 * @property {number} changes Counts every change, including those to tables' sheets.
 * @property {number} version Counts the organiser's edits.
 * @property {string} title
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} names
 * @property {number} begun How many rounds have begun, and so cannot be reseated.
 * @property {number} current The round being played.
 * @property {boolean} is_over No table of any round is unfinished.
 * @property {Place[]} gaps The unfinished tables that are being waited for.
 * @property {Place[]} ahead The tables that were written on before their round came up.
 * @property {Round[]} rounds
 * @property {Row[]} standings
 * @property {number} key_changes How often any of its keys has been issued again.
 * @property {{id: string, name: string} | null} room
 * @property {boolean} may_organise This and the next two are only ever true in a room.
 * @property {boolean} may_delete
 * @property {boolean} may_put_away
 */

export {};
