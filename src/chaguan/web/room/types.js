// The shapes of a room, as service/rooms/serializers.py sends it.

/**
 * @typedef {object} Member Past or present. `members[id - 1]` has that id.
 * @property {number} id
 * @property {string} name
 * @property {"keeper" | "member" | "guest"} role
 * @property {boolean} has_link
 * @property {number} link_given The room's version at the time.
 * @property {boolean} has_gone
 * @property {boolean} is_nameless
 * @property {number | null} merged_into
 */

/**
 * @typedef {object} TableRules
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string[]} seats "human", or a bot's level.
 * @property {string} pace
 * @property {number | null} turn_seconds
 * @property {number | null} claim_seconds
 * @property {boolean} hints
 */

/** @typedef {{id: number, name: string, table: TableRules}} Preset */

/**
 * @typedef {object} Season
 * @property {number} number
 * @property {string} name Or "".
 * @property {number} started_at
 * @property {number | null} ended_at
 * @property {{by: "total" | "average" | "best", best: number, minimum: number}} league
 */

/**
 * @typedef {object} OpenItem
 * @property {string} id
 * @property {"table" | "sheet" | "tournament"} kind
 * @property {number} opener
 * @property {number} opened_at
 * @property {number | null} preset
 * @property {string} game
 * @property {string} rules
 * @property {string} title
 * @property {number[]} members
 * @property {number} free_seats
 * @property {boolean} has_scores
 * @property {string | null} stake
 */

/**
 * @typedef {object} Status What the socket pushes.
 * @property {number} version It changes with anything in `Settings`, and with payments.
 * @property {string} results It changes whenever the room's results do.
 * @property {number[]} here
 * @property {OpenItem[]} open The newest first.
 */

/**
 * @typedef {object} Settings
 * @property {string} id
 * @property {string} name
 * @property {number | null} me Null for a watcher.
 * @property {Member[]} members
 * @property {Preset[]} presets The usual one first.
 * @property {Season[]} seasons
 * @property {boolean} is_joinable
 * @property {boolean} is_watchable
 */

/** @typedef {Settings & Status} Room */

export {};
