// The shapes that the server sends, and those that pass between the shell and a game's table.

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
 * @property {boolean} awaited Away, and the table waits with no bot sitting in.
 * @property {string | null} stand_in The level of the bot that plays in its place.
 * @property {boolean} warming A `master` that is still getting ready.
 * @property {number | null} seat_before At a rematch, its seat at the table before.
 * @property {boolean} ready For the next deal.
 * @property {{phrase: string, at: number} | null} said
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
 * @property {string | null} rematch The id of the table that was offered.
 * @property {string | null} rematch_of The id of the table that this one follows.
 * @property {number | null} retried The deal that it was opened to try again.
 * @property {View | null} view
 * @property {Prompt | null} prompt
 * @property {number | null} take_back The prompt whose answer can be taken back.
 * @property {number} taken_back
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Box */

/**
 * One thing on the table.
 * @typedef {object} Item
 * @property {string} key Stays the same for as long as it is the same thing.
 * @property {Box} box Where it lies, before it is turned.
 * @property {() => Element} art
 * @property {string} [look] The art is drawn again when this changes.
 * @property {number} [turn] In degrees.
 * @property {string} [label] Its spoken name.
 * @property {Record<string, boolean | undefined>} [marks] CSS classes.
 * @property {string} [rank] Its place among the hints, if it has the mark `advised`.
 * @property {string} [twin] What piece it is. If one alike has just gone, it comes from there.
 * @property {Point} [from] Where it otherwise comes from when it first appears.
 * @property {Point[]} [route] Or where it starts, and each place at which it stops on the way.
 * @property {"tumble" | "pop"} [entrance]
 * @property {number} [delay] How many milliseconds it waits to appear.
 * @property {number} [until] When it vanishes again. Where nothing moves, it is never seen.
 * @property {Point} [to] Where it is swept when it goes.
 * @property {number} [layer]
 * @property {() => void} [onTap]
 * @property {Drag} [drag]
 * @property {() => void} [onDrop] When another item is dragged onto this one.
 */

/**
 * What is carried while an item is dragged.
 * @typedef {{art: () => Element, size: Size, onPickUp: () => void}} Drag
 */

/**
 * @typedef {object} Button
 * @property {string} text
 * @property {() => void} onTap
 * @property {"primary" | "quiet" | "tool"} [kind]
 * @property {import("./icons.js").IconName} [symbol]
 * @property {Element[]} [pieces]
 * @property {string} [label]
 * @property {string} [action] The one that it plays.
 * @property {string} [rank] That action's place among the hints.
 * @property {boolean} [dimmed] It cannot be used now, and its `onTap` says why.
 */

/**
 * What a game has to say of a seat. A badge is one character, or a drawing.
 * @typedef {object} PlateDetails
 * @property {string} [note]
 * @property {string | (() => Element)} [badge]
 * @property {boolean} [isDealer]
 * @property {boolean} [isAway]
 */

/**
 * All that a game's table is given to draw from.
 * @template {View} GameView
 * @template Choice
 * @typedef {object} Scene
 * @property {GameView} view
 * @property {Prompt | null} prompt
 * @property {number} near The seat at the bottom of the screen.
 * @property {Size} size
 * @property {Choice | undefined} choice What the player has picked and not yet confirmed.
 * @property {(choice: Choice | undefined) => void} choose
 * @property {(action: string) => void} act
 * @property {(action: string) => void} askWhy Shows why an action cannot be played.
 * @property {(reason: string) => void} explain
 * @property {string[]} names
 * @property {(seat: number, box: Box, details?: PlateDetails) => Item} plate
 */

/**
 * What the bar under the table says and offers.
 * @typedef {{instruction?: string, warns?: boolean, buttons?: Button[]}} Choices
 */

/** @typedef {{items: Item[]} & Choices} Frame */

/**
 * What each game's table.js exports.
 * @typedef {object} GameTable
 * @property {(scene: Scene<any, any>) => Frame} draw
 * @property {(view: any, seat: number) => Element[]} finalHand
 * @property {(view: any) => boolean} isOpening Whether the deal has only just been dealt.
 * @property {Record<string, import("./sounds.js").Sound>} SOUNDS
 * @property {(view: any) => Element} helpPicture
 * @property {RegExp} ESSENTIALS The paragraphs of the rules that a newcomer reads first, by key.
 * @property {(choice: any) => unknown} [stepBack] The choice without its last step, if it has one.
 * @property {(view: any) => Element} [aimPicture] What a newcomer is shown of how to win.
 * @property {(view: any) => Element | undefined} [winDetails] How the win was counted.
 * @property {(view: any, names: string[]) => Element | undefined} [decidingPlay] The play that ended the deal, for the result.
 * @property {(view: any) => string | undefined} [gestures] Where they are not the usual ones.
 * @property {(table: Table) => import("./preferences.js").Switch[]} [helpsAt]
 */

/**
 * An action in the reader's words, with its pieces. Where it has none, `short` may stand for them.
 * @typedef {{text: string, pieces: Element[], short?: string}} Description
 */

/**
 * What each game's advice.js exports.
 * @typedef {object} GameAdvice
 * @property {(action: string, view: any) => Description} describe
 * @property {(action: string, view: any) => string[]} keysOf The items that it uses.
 * @property {(action: string, view: any, prompt: Prompt) => unknown} choiceFor The choice that a
 *   button then confirms, if the action needs one.
 * @property {(action: string, view: any, items: Item[]) => Item[]} [trace] More items to show it.
 */

/**
 * A help's place on the shelf. It is drawn again only when what is `shown` changes.
 * @typedef {{shown: (counted: any, choice: any) => unknown, art: (shown: any) => Element[]}} Panel
 */

/**
 * What a game's helps.js exports, if its table has `helpsAt`.
 * @typedef {object} GameHelps
 * @property {Record<string, Panel>} [PANELS] By the name of the help.
 * @property {(counted: any, items: Item[]) => Item[]} [marks] Helps on the table itself.
 * @property {(choice: any) => string} [soFar] The part of a turn that the count should allow for.
 */

export {};
