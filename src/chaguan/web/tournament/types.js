// A tournament as the server shows it. A player is a place in `names`, and rounds count from 1.

/**
 * @typedef {object} Table
 * @property {number[]} players By seat, as are the next two, which are empty until it has a score.
 * @property {number[]} points
 * @property {number[]} scores
 * @property {"waiting" | "playing" | "over" | "waived"} state
 */

/** @typedef {{round: number, table: number}} Place */
/** @typedef {{tables: Table[], byes: number[]}} Round */

/**
 * @typedef {object} Row
 * @property {number} player
 * @property {number | null} rank
 * @property {number} points
 * @property {number} score
 * @property {number} firsts
 * @property {boolean} has_left
 */

/**
 * @typedef {object} Tournament
 * @property {number} changes It grows with every change, a table's too.
 * @property {number} version It grows with the organiser's edits.
 * @property {string} title
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} names
 * @property {number} begun This many rounds stand.
 * @property {number} current
 * @property {boolean} is_over No table of any round is unfinished.
 * @property {Place[]} gaps The unfinished tables that are being waited for.
 * @property {Place[]} ahead Those that were written on before their round came up.
 * @property {Round[]} rounds
 * @property {Row[]} standings
 */

export {};
