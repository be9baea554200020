// The shapes of a room's results, as service/seasons/serializers.py sends them.
// A person is a member's number, and an amount is an exact decimal as text.

/** @typedef {import("../room/types.js").Season["league"]} League */
/** @typedef {{game: string, rules: string, matches: number}} Played */

/**
 * @typedef {object} Standing
 * @property {number} member
 * @property {number | null} rank Null with too few matches for an average.
 * @property {boolean} is_tied
 * @property {number} matches
 * @property {number} firsts
 * @property {number} total
 * @property {number} average
 * @property {number} best
 */

/** @typedef {Standing & {line: number[]}} ChartedStanding `line` has its total at each step. */

/**
 * @typedef {object} Standings
 * @property {Played[]} played The most played first.
 * @property {Played | null} shown
 * @property {League} league
 * @property {ChartedStanding[]} rows
 * @property {{played: number[], times: number[]}} steps
 */

/** @typedef {{season: number, own: string | null}} UnpaidSeason */

/**
 * @typedef {object} Glance
 * @property {number} season
 * @property {Played | null} shown
 * @property {League} league
 * @property {Standing[]} rows
 * @property {UnpaidSeason[]} unpaid
 */

/** @typedef {{payer: number, payee: number, amount: string}} Debt */
/** @typedef {Debt & {id: number, at: number, by: number}} Payment */
/** @typedef {{member: number, won: string, paid: string, received: string, balance: string}} Account */
/** @typedef {{season: number, version: number, debts: Debt[], accounts: Account[], payments: Payment[]}} Money */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} item What deleting it deletes. For a tournament's table, the tournament.
 * @property {"table" | "sheet" | "tournament" | "record"} kind
 * @property {string} game
 * @property {string} rules
 * @property {string} title
 * @property {number} at
 * @property {string | null} stake
 * @property {number} bots
 * @property {{member: number, place: number, score: number, helped: number}[]} players
 */

/** @typedef {{count: number, page: number, pages: number, matches: Match[]}} MatchPage */

/**
 * @typedef {object} Rating
 * @property {number} member
 * @property {number | null} rank Null with fewer than the `minimum` of matches.
 * @property {number} rating
 * @property {number} uncertainty
 * @property {number} matches
 */
/** @typedef {{start: number, minimum: number, games: Record<string, Rating[]>}} Ratings */

/** @typedef {{name: string, value: number | null, share: number | null, share_of: string | null}} Figure */

/**
 * @typedef {object} MemberTotals
 * @property {number} matches
 * @property {number} firsts
 * @property {number} deals
 * @property {number} total
 * @property {Figure[]} figures
 */

/**
 * @typedef {object} Figures
 * @property {string} game
 * @property {string} rules
 * @property {boolean} has_bots
 * @property {MemberTotals | null} season
 * @property {MemberTotals} all_time
 */

/** @typedef {{game: string, other: number, ahead: number, level: number, behind: number}} Meetings */
/** @typedef {{member: number, season: number, figures: Figures[], meetings: Meetings[]}} MemberRecord */

export {};
