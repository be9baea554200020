// The contract between the shared client and a game's own folder, games/GAME/web/.

/** @import { GameEvent, Prompt, Table, View } from "../api/types.js" */
/** @import { Box, Point, Size } from "../drawing/geometry.js" */
/** @import { SheetCalculator } from "../sheet/types.js" */
/** @import { Sound } from "../table/sounds.js" */
/** @import { Button } from "../ui/controls.js" */

/**
 * The default export of a game's index.js. Some pages load every game's, so it must stay light:
 * each part is a function that fetches it, such as `() => import("./table.js")`.
 * @typedef {object} GameClient
 * @property {() => Promise<GameTable>} table
 * @property {() => Promise<GamePictures>} pictures
 * @property {() => Promise<GameCoach>} [coach]
 * @property {{settings: string[], load: () => Promise<GameComforts>}} [comforts] `settings` names
 *   each key of its `ONE_TAP` and `AUTO_ANSWERS`, and `voice` if it has `sayCall`.
 * @property {GameCalculator} [calculator]
 * @property {boolean} [sharesDevice] It has two seats and hides nothing, so two can share a device.
 * @property {URL} [stylesheet] It is loaded with any part, after the page's own stylesheets.
 */

/**
 * A game's calculator, which scores a hand at a real table.
 * @typedef {object} GameCalculator
 * @property {string} href The address of its page.
 * @property {string} title The catalogue key of its link's title.
 * @property {string} about The key of the line under that title.
 * @property {() => Promise<SheetCalculator>} sheet Its part in a score sheet.
 */

/**
 * How a game is drawn and played. The same table serves live play, lessons and replays.
 * @typedef {object} GameTable
 * @property {(scene: Scene<any, any>) => Frame} draw
 * @property {(view: any) => boolean} [isOpening] Whether the deal has only just been dealt.
 * @property {(choice: any) => unknown} [stepBack] The choice without its last step, if it has one.
 * @property {Record<string, Sound>} [SOUNDS] By the second part of an event's code.
 * @property {(table: Table) => string[]} [helpsAt] The names of the helps that a table offers.
 * @property {(view: any, seat: number) => Element[]} [finalHand] A seat's pieces, for the result.
 * @property {(view: any) => Element | undefined} [winDetails] How the win was counted.
 * @property {(view: any, names: string[]) => Element | undefined} [decidingPlay] For the result.
 * @property {(view: any) => Element} [helpPicture] The picture in "How to play".
 * @property {(view: any) => Element} [aimPicture] What a newcomer is shown of how to win.
 * @property {RegExp} [ESSENTIALS] Matches the keys of the paragraphs that a newcomer reads first.
 * @property {(view: any) => string | undefined} [gestures] How to move, where it is not as usual.
 */

/**
 * What a game offers those who play every day. The two records are by the name of a setting, whose
 * words are `settings.NAME` and `settings-about.NAME`.
 * @typedef {object} GameComforts
 * @property {Record<string, (prompt: Prompt, view: any) => [string, string][]>} [ONE_TAP] Gives
 *   the key of each item that one tap plays, with its action. None, if a slip could lose a win.
 * @property {Record<string, (prompt: Prompt) => string | undefined>} [AUTO_ANSWERS] Gives the
 *   action to play without asking, if there is one.
 * @property {(event: GameEvent) => string | undefined} [sayCall] A few words to speak. Other
 *   players may be in the room, so they never tell a secret.
 */

/**
 * A game's pictures away from the table.
 * @typedef {object} GamePictures
 * @property {() => SVGElement} cover The picture on the home page, of the size `COVER`. It is
 *   shown without the game's stylesheet, so its paints must be those of drawing/pieces.css.
 * @property {(picture: any) => Element} [bookPicture] Needed if the game's book has pictures.
 * @property {(name: string, view: any) => Element} [lessonPiece] Needed if a lesson has figures.
 * @property {(exhibit: any) => SVGElement} [ruleSetPicture] Needed if the game has `exhibits`.
 */

/**
 * How a game shows the coach's advice (in hints, lessons and reviews) and its helps.
 * @typedef {object} GameCoach
 * @property {(action: string, view: any) => Description} describe
 * @property {(action: string, view: any) => string[]} keysOf The keys of the items that it uses.
 * @property {(action: string, view: any, prompt: Prompt) => unknown} choiceFor The choice that a
 *   button then confirms, if the action needs one.
 * @property {(action: string, view: any, items: Item[]) => Item[]} [trace] More items to show it.
 * @property {Record<string, HelpPanel>} [PANELS] By the name of the help, in the order shown.
 * @property {(counted: any, items: Item[]) => Item[]} [helpItems] Helps on the table itself.
 * @property {(choice: any) => string} [partialTurn] The steps so far, which a help counts from.
 */

/**
 * An action in the reader's words, with its pieces. Where it has none, `short` may stand for them.
 * `isWide` says that the pieces are too many to stand beside the words on a phone.
 * @typedef {{text: string, pieces: Element[], short?: string, isWide?: boolean}} Description
 */

/**
 * A help's panel beside the table. It is drawn again only when the result of `shown` changes.
 * @typedef {object} HelpPanel
 * @property {(counted: any, choice: any) => unknown} shown
 * @property {(shown: any) => Element[]} art
 */

/**
 * All that `draw` is given.
 * @template {View} GameView
 * @template Choice
 * @typedef {object} Scene
 * @property {GameView} view
 * @property {Prompt | null} prompt
 * @property {number} near The seat at the bottom of the screen, unless the device is shared.
 * @property {boolean} isShared `near` is then whoever is to move, and the table should keep still.
 * @property {Size} size
 * @property {string[]} names By seat.
 * @property {Choice | undefined} choice What the player has picked and not yet confirmed.
 * @property {(choice: Choice | undefined) => void} choose Sets the choice, and draws again.
 * @property {(action: string) => void} act Plays an action.
 * @property {(action: string) => void} askWhy Shows why an action cannot be played.
 * @property {(reason: string) => void} explain Shows a reason that the page already has.
 * @property {(seat: number, box: Box, details?: NameTagDetails) => Item} nameTag
 */

/**
 * What a game adds to a seat's name tag. A badge is one character, or a drawing.
 * @typedef {object} NameTagDetails
 * @property {string} [note]
 * @property {string | (() => Element)} [badge]
 * @property {boolean} [isDealer]
 * @property {boolean} [isAway]
 * @property {{text: string, onTap: () => void}} [action] It makes the tag a button.
 */

/**
 * What the action bar says and offers.
 * @typedef {{instruction?: string, warns?: boolean, isSpoken?: boolean, buttons?: Button[]}}
 *   BarContent
 */

/** @typedef {{items: Item[]} & BarContent} Frame What `draw` returns. */

/**
 * One thing on the table.
 * @typedef {object} Item
 * @property {string} key Stays the same for as long as it is the same thing.
 * @property {Box} box Where it lies, before it is turned.
 * @property {() => Element} art
 * @property {string} [look] The art is drawn again when this changes.
 * @property {number} [turn] In degrees.
 * @property {number} [layer] A higher one lies on top.
 * @property {string} [label] Its name for a screen reader.
 * @property {Record<string, boolean | undefined>} [marks] CSS classes: see drawing/stage.css.
 * @property {string} [rank] Its place among the hints, if it has the mark `advised`.
 * @property {string} [twin] What piece it is. If one alike has just gone, it comes from there.
 * @property {Point} [from] Where it otherwise comes from when it first appears.
 * @property {Point[]} [route] Or where it starts, and each place at which it stops on the way.
 * @property {"tumble" | "pop"} [entrance]
 * @property {number} [delay] How many milliseconds it waits to appear.
 * @property {number} [until] When it vanishes again. Without animation, it is never seen.
 * @property {Point} [to] Where it is swept when it goes.
 * @property {() => void} [onTap] Makes it a button. For one key, give it always or never.
 * @property {Drag} [drag]
 * @property {() => void} [onDrop] Called when another item is dragged onto this one.
 */

/** @typedef {{art: () => Element, size: Size, onPickUp: () => void}} Drag What a finger carries. */

export {};
