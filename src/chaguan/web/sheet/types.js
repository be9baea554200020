// What the server sends of a score sheet. See club/fields.py and server/club/sheet_showing.py.

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"seat" | "counts" | "scores" | "choice" | "choices" | "number" | "switch"} type
 * @property {number} low
 * @property {number} high
 * @property {number | null} usual_low
 * @property {number | null} usual_high
 * @property {number | null} total
 * @property {string[]} choices
 * @property {string | null} words
 * @property {boolean} is_optional
 * @property {number | null} default
 * @property {boolean} is_rare
 * @property {string | null} other_than
 * @property {{name: string, value: string | null} | null} only_if
 */

/** @typedef {{name: string, words: string, fields: Field[], ends_deal: boolean}} Kind */
/**
 * @typedef {Record<string, any>} Entry Its `kind`, that kind's fields, a `note`, and any `counted`
 * hand. The server adds that hand's `patterns`, or `is_from_paper`. A form adds `bringsLiability`.
 */

/**
 * @typedef {object} Conditions Each game announces only some.
 * @property {number} [dealer]
 * @property {number} [streak]
 * @property {number} [times]
 * @property {number} [turner]
 * @property {string} [round_wind]
 * @property {string[]} [seat_winds]
 */

/** @typedef {import("../api/types.js").Payment} Payment */

/**
 * @typedef {object} Reckoned
 * @property {Entry} entry
 * @property {number} deal
 * @property {Conditions} conditions
 * @property {boolean} ends_deal
 * @property {boolean} [is_miscounted] Its hand now comes to other faan than it was paid for.
 * @property {Payment[]} payments
 * @property {number[]} scores
 * @property {number[]} totals
 */

/** @typedef {{id: number, entry: Entry, version: number, earlier: Entry[]}} Written */
/** @typedef {Written & ({is_struck: true} | ({is_struck: false} & Reckoned))} SheetLine */

/**
 * @typedef {object} Head What may be mended.
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} players
 * @property {Record<string, any>} first
 * @property {string} title
 */

/**
 * @typedef {object} InTournament
 * @property {string} id
 * @property {string} title
 * @property {number} round
 * @property {number} table
 * @property {number} current The round that the room is in.
 */

/**
 * @typedef {object} Body
 * @property {string} id
 * @property {number} version
 * @property {number} seated_at The version at which its players took their present seats.
 * @property {boolean} may_write
 * @property {InTournament | null} tournament
 * @property {Field[]} first_fields
 * @property {Kind[]} kinds
 * @property {boolean} has_calculator
 * @property {SheetLine[]} lines
 * @property {number[]} opening
 * @property {number[]} totals
 * @property {number[]} wins
 * @property {number} deal
 * @property {Conditions} conditions
 * @property {number} left
 * @property {string} unit
 * @property {number[]} leaders
 * @property {boolean} is_finished
 * @property {boolean} is_over
 * @property {Omit<Payment, "working">[]} transfers
 */

/** @typedef {Head & Body} Sheet */

/**
 * @typedef {object} Draft An entry that the server has not yet taken.
 * @property {Entry} entry As far as it has been answered.
 * @property {number} seen The sheet's version when it was begun.
 * @property {number} linesSeen How many lines the sheet had then.
 * @property {string[]} [players] Who sat where then.
 * @property {boolean} [isForFinished] The keeper has chosen to add it to a finished sheet.
 * @property {number} [line] The one that it corrects.
 * @property {number} [before] The one that it goes before.
 * @property {boolean} [isSent] Save was tapped, and no answer came.
 */

export {};
