// The shapes of what the server sends.

/** @typedef {{code: string, values: Record<string, any>}} GameEvent */

/** @typedef {{key: string, values: Record<string, any>}} Paragraph */

/**
 * @typedef {object} Payment
 * @property {number | null} payer
 * @property {number} payee
 * @property {number} amount
 * @property {GameEvent[]} working
 */

/**
 * @typedef {object} Debt
 * @property {number} payer
 * @property {number} payee
 * @property {number} amount In points.
 * @property {string | null} money The points times the stake, if there is one.
 */

/**
 * @typedef {object} Standing
 * @property {number} deal
 * @property {number} left
 * @property {string} unit
 * @property {number[]} wins
 * @property {number[][]} past_scores
 * @property {boolean} is_over
 * @property {number[]} winners
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {GameEvent[]} history
 * @property {number[]} scores
 * @property {number[]} totals
 * @property {Payment[]} payments
 * @property {boolean} is_over
 * @property {number | null} winner
 * @property {Standing} match
 */

/** @typedef {{action: string, verb: string, tiles: string[]}} Part */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {string[]} actions
 * @property {number | null} due When the table will answer, by the server's clock.
 * @property {Part[]} [parts]
 * @property {any[]} [stages]
 */

/**
 * @typedef {object} Player
 * @property {string} kind
 * @property {string | null} name
 * @property {boolean} free
 * @property {boolean} away
 * @property {boolean} awaited Away, and the table waits, with no bot in their place.
 * @property {string | null} stand_in The level of the bot that plays in its place.
 * @property {boolean} warming A `master` that is still getting ready.
 * @property {number | null} seat_before At a rematch, its seat at the table before.
 * @property {boolean} ready For the next deal.
 * @property {{phrase: string, at: number} | null} said
 */

/**
 * A seat passed to a new device. `by` is null for a room's keeper, who gave a new personal link.
 * @typedef {{seat: number, by: number | null, deal: number}} HandOver
 */

/**
 * The room that a table is in, and what the visitor may do there.
 * @typedef {object} TableRoom
 * @property {string} id
 * @property {string} name
 * @property {string} title The name of the rules that the table was opened with.
 * @property {boolean} is_put_away
 * @property {boolean} is_member
 * @property {number | null} own_seat A member's seat, even while another device has it.
 * @property {number[]} gone_seats Of those who have left the room.
 * @property {boolean} may_put_away
 * @property {boolean} may_delete
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"waiting" | "playing" | "over"} status
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {Paragraph[]} in_brief
 * @property {string} pace
 * @property {number | null} turn_seconds
 * @property {number | null} claim_seconds
 * @property {boolean} hints Whether its players may ask for them.
 * @property {number | null} seat
 * @property {number} host
 * @property {Player[]} players
 * @property {boolean} paused
 * @property {number | null} due When the clock that everybody may see runs out.
 * @property {string | null} seed_hash
 * @property {string | null} seed Once the deal is over.
 * @property {Debt[] | null} [transfers] Who owes whom, once the match is over.
 * @property {string | null} rematch The id of the table that was offered.
 * @property {string | null} rematch_of The id of the table that this one follows.
 * @property {number | null} retried The deal that it was opened to try again.
 * @property {View | null} view
 * @property {Prompt | null} prompt
 * @property {number | null} take_back The prompt whose answer can be taken back.
 * @property {number} taken_back
 * @property {HandOver[]} hand_overs
 * @property {TableRoom | null} room
 * @property {boolean} [isShared] The page sets it, if two people play at this one device.
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number | string} seats How many, or the name of the option that says.
 * @property {boolean} has_claims
 * @property {string[]} rule_sets
 * @property {string[]} [without_master] The rule sets under which the pocket has no `master`.
 * @property {Option[]} options
 * @property {Record<string, any>} quick_options
 * @property {Record<string, string>} first_rules By language, where it is not the default.
 * @property {Exhibit[]} exhibits
 */

/** @typedef {{games: Game[], levels: string[], paces: string[], phrases: string[]}} Menu */

/**
 * A rule set, as the picker shows it. A game's `ruleSetPicture` may read further fields.
 * @typedef {{rules: string, region: string, difficulty: string, other_names: string[]}} Exhibit
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"rule" | "match"} scope
 * @property {any} default
 * @property {any[] | null} choices
 * @property {number[] | null} range
 * @property {boolean} is_amount Its value is an exact decimal, as text.
 * @property {boolean} may_be_unlimited
 * @property {{option: string, value: any, default: any}[]} default_under
 * @property {string[]} refused_under
 * @property {string[]} idle_under
 * @property {string | null} instead_of
 * @property {string | null} needs
 * @property {string | null} section
 */

/** @typedef {{seat: number | null, players: Pick<Player, "kind" | "name" | "free">[]}} Seated */

export {};
