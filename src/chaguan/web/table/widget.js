// The table widget: a stage and an action bar, drawn by a game's own `draw`. Live play, lessons and
// replays all use it, each in its own mode.

import { Stage } from "../drawing/stage.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, clearNotice, showError } from "../ui/overlays.js";
import { nameElement, playerNames, sayBotLevel } from "../ui/player-names.js";
import { formatNumber, joinWithDots, say, sayEvent, sayEventReasons } from "../words.js";
import { ActionBar } from "./action-bar.js";
import { guideFocus, guideFocusAfter } from "./keyboard.js";
import { playSound } from "./sounds.js";

/** @import { GameEvent, Player, Table, View } from "../api/types.js" */
/** @import { Box } from "../drawing/geometry.js" */
/** @import { Frame, GameTable, Item, NameTagDetails } from "../game-client/types.js" */
/** @import { TableClient } from "../play/table-client.js" */
/** @import { BarTools } from "./action-bar.js" */

/**
 * What a page does with the table. A replay gives only `decorate`, a lesson also takes actions,
 * and live play gives everything.
 * @typedef {object} TableMode
 * @property {(frame: Frame, table: Table, view: View) => Frame} [decorate] Changes what was drawn.
 * @property {(action: string) => void} [act] Called when a legal action is confirmed.
 * @property {(action: string) => void} [askWhy] Called when an illegal one is tried.
 * @property {(reason: string) => void} [explain] Shows why a tap did nothing.
 * @property {TableClient} [client] It then holds the table and the choice, in place of `show`.
 * @property {BarTools} [tools]
 * @property {(table: Table, seat: number) => NameTagDetails} [tagDetails] Overrides the game's.
 */

const MOVE_MS = 750;
const READING_MS = 2200;

const BETWEEN_SOUNDS_MS = 260;

/** A game's table on a page. The page places `stage` and `bar.element` where it likes. */
export class TableWidget {
  stage = new Stage(() => this.render(null));

  /** @param {GameTable | undefined} game Live play sets it later. @param {TableMode} mode */
  constructor(game, mode) {
    this.game = game;
    this.mode = mode;
    this.bar = new ActionBar(mode.tools);
    /** @type {{table?: Table, choice?: unknown, connected: boolean}} */
    this.state = mode.client ?? { connected: true };
  }

  get table() {
    return this.state.table;
  }

  get choice() {
    return this.state.choice;
  }

  /** The milliseconds for which the latest event should stay on show, at the normal pace. */
  get eventDuration() {
    return this.table?.view?.history.at(-1)?.values.why ? READING_MS : MOVE_MS;
  }

  /**
   * Show a snapshot of a table. If it follows on from the last, pieces travel and make sounds.
   * @param {Table} table @param {{follows?: boolean}} [how]
   */
  show(table, { follows = false } = {}) {
    const heard = this.table?.view?.history.length ?? 0;
    // What never changes at one table, such as its board, is drawn only once.
    if (table.options.rules !== this.table?.options.rules) this.stage.clear();
    Object.assign(this.state, { table, choice: undefined });
    if (!table.view) return;
    this.update(follows ? table.view.history.slice(heard) : [], follows ? 1 : null);
    guideFocus(table.prompt !== null);
  }

  /** Announce new events, and draw. @param {GameEvent[]} events @param {number | null} tempo */
  update(events, tempo) {
    const { table } = this;
    if (!table?.view) return;
    const names = playerNames(table);
    for (const event of events) {
      for (const words of [sayEvent(event, names), ...sayEventReasons(event, names)])
        announce(words);
    }
    if (events.length > 0) this.#playSounds(events, table.view);
    this.render(tempo);
    this.bar.showEvents(table.view, names);
  }

  /** Draw the table and its bar. @param {number | null} tempo As `Stage.show` takes it. */
  render(tempo) {
    const { game, stage, bar, mode } = this;
    const { table, choice, connected } = this.state;
    if (!table?.view || !game || stage.size.width === 0) return;
    const { view } = table;
    const prompt = view.is_over ? null : table.prompt;
    const drawn = game.draw({
      view,
      prompt,
      near: table.seat ?? 0,
      isShared: Boolean(table.isShared),
      size: stage.size,
      choice,
      choose: this.choose,
      act: (action) => mode.act?.(action),
      askWhy: (action) => {
        stage.shakeTapped();
        mode.askWhy?.(action);
      },
      explain: mode.explain ?? showError,
      names: playerNames(table),
      nameTag: (seat, box, details) =>
        nameTag(table, view, seat, box, { ...details, ...mode.tagDetails?.(table, seat) }),
    });
    const frame = mode.decorate?.(drawn, table, view) ?? drawn;
    stage.show(frame.items, tempo);
    if (connected) {
      bar.showButtons(frame.buttons ?? [], prompt?.id);
      bar.instruct(frame.instruction ?? "", frame);
    } else {
      bar.showButtons([], undefined);
    }
  }

  /** Set what the player has picked and not yet confirmed. @param {unknown} choice */
  choose = (choice) => {
    const { client } = this.mode;
    if (client ? client.openPrompt === undefined : !this.table?.prompt) return;
    this.state.choice = choice;
    clearNotice();
    guideFocusAfter(() => this.render(1));
    playSound("pick");
  };

  /** Play the last two sounds, and a deal's end. @param {GameEvent[]} events @param {View} view */
  #playSounds(events, { is_over, seat, winner }) {
    const sounds = events.flatMap(({ code }) => this.game?.SOUNDS?.[code.split(".")[1]] ?? []);
    const lastSounds = sounds.slice(-2);
    if (is_over) lastSounds.push(seat !== null && winner === seat ? "win" : "end");
    for (const [place, sound] of lastSounds.entries()) playSound(sound, place * BETWEEN_SOUNDS_MS);
  }
}

/**
 * Return the note for a `master` that a weaker bot stands in for.
 * @param {Player} player @returns {string | undefined}
 */
function standInNote({ kind, stand_in, warming }) {
  if (kind === "human" || !stand_in) return undefined;
  return say(warming ? "stand-in.for-now" : "page.bot", { level: stand_in });
}

/**
 * Return a seat's name tag: its badge, name, total and note.
 * @param {Table} table @param {View} view @param {number} seat @param {Box} box
 * @param {NameTagDetails} details @returns {Item}
 */
function nameTag(table, view, seat, box, details) {
  const { badge, isDealer: dealer, isAway: away, action } = details;
  const note = standInNote(table.players[seat]) ?? details.note ?? sayBotLevel(table, seat);
  const names = playerNames(table);
  const awaited = table.prompt && !view.is_over ? table.seat : view.turn;
  const total = formatNumber(view.totals[seat]);
  const portrait = () => {
    if (typeof badge === "string") return html("span", {}, badge);
    const { kind, stand_in } = table.players[seat];
    const isPerson = kind === "human" && !stand_in;
    return badge?.() ?? icon(isPerson ? "person" : "teacup");
  };
  return {
    // One key is always a button, or never.
    key: `${action ? "name-button" : "name-tag"}:${seat}`,
    label: action && joinWithDots([names[seat], total, note, action.text]),
    onTap: action?.onTap,
    box,
    look: [names, total, note, typeof badge === "string" && badge].join(),
    marks: { "on-turn": awaited === seat, winner: view.winner === seat, dealer, away },
    art: () =>
      html(
        "div",
        { class: "name-tag" },
        html("div", { class: "badge", "aria-hidden": "true" }, portrait()),
        nameElement(names[seat], names),
        html("span", { class: "total" }, total),
        html("span", { class: "note" }, note),
      ),
  };
}
