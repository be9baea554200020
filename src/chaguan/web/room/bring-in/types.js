// The match in a file, as service/rooms/imports.py sends it beside the file's preview.

/**
 * @typedef {object} FilePlayer
 * @property {string | null} name Null for a bot, and for a person who gave none.
 * @property {string} label
 * @property {number} total
 * @property {boolean} is_bot
 * @property {number | null} member The member who has that name.
 */

/**
 * @typedef {object} Duplicate A match in the room that is the file's, or that looks like it.
 * @property {string} id
 * @property {"table" | "sheet" | "tournament" | "record"} kind
 * @property {number} length
 * @property {number} at
 * @property {boolean} is_certain
 */

/**
 * @typedef {object} FileMatch
 * @property {"sheet" | "record"} kind
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {number} length A record's deals, or those of a sheet's lines that have a score.
 * @property {FilePlayer[]} players
 * @property {Duplicate[]} duplicates The certain ones first.
 */

export {};
