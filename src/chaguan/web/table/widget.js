// The real table with no match behind it: it shows what it is handed, for lessons and replays.

import { Stage } from "../drawing/stage.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, clearNotice, showError } from "../ui/overlays.js";
import { nameElement, playerNames, sayBotLevel } from "../ui/player-names.js";
import { formatNumber, say, sayEvent, sayEventReasons } from "../words.js";
import { ActionBar } from "./action-bar.js";
import { guideFocus, guideFocusAfter } from "./keyboard.js";
import { playSound } from "./sounds.js";

/** @import { GameEvent, Player, Table, View } from "../api/types.js" */
/** @import { Box } from "../drawing/geometry.js" */
/** @import { Frame, GameTable, Item, NameTagDetails } from "../game-client/types.js" */

/**
 * @typedef {object} Study
 * @property {(action: string) => void} [act] A legal action was confirmed.
 * @property {(action: string) => void} [askWhy] One that is not legal was tried.
 * @property {(frame: Frame) => Frame} [decorate] Changes the marks, the words or the buttons.
 */

const MOVE_MS = 750;
const READING_MS = 2200;

const BETWEEN_SOUNDS_MS = 260;

export class TableWidget {
  stage = new Stage(() => this.render(null));
  bar = new ActionBar();
  /** @type {Table | undefined} */
  table;
  /** @type {unknown} */
  choice;

  /** @param {GameTable} game @param {Study} study */
  constructor(game, study) {
    this.game = game;
    this.study = study;
  }

  /** How many milliseconds what has just happened should stay, before the next move is shown. */
  get showingTime() {
    return showingTime(this.table?.view);
  }

  /**
   * @param {Table} table As server/stills.py makes it.
   * @param {{follows?: boolean}} [how] If it follows on from the last, pieces travel and sound.
   */
  show(table, { follows = false } = {}) {
    const heard = this.table?.view?.history.length ?? 0;
    const { view } = table;
    // What never changes at one table, such as its board, is drawn only once.
    if (table.options.rules !== this.table?.options.rules) this.stage.clear();
    this.table = table;
    this.choice = undefined;
    if (!view) return;
    if (follows)
      announceEvents(view.history.slice(heard), view, playerNames(table), this.game.SOUNDS);
    this.render(follows ? 1 : null);
    this.bar.tellNews(view, playerNames(table));
    guideFocus(table.prompt !== null);
  }

  /** @param {number | null} tempo As the stage takes it. */
  render(tempo) {
    const { table, stage, study } = this;
    if (!table?.view || stage.size.width === 0) return;
    const { view, prompt } = table;
    const drawn = this.game.draw({
      view,
      prompt,
      near: table.seat ?? 0,
      size: stage.size,
      choice: this.choice,
      choose: this.choose,
      act: (action) => study.act?.(action),
      askWhy: (action) => {
        stage.refuseTap();
        study.askWhy?.(action);
      },
      explain: showError,
      names: playerNames(table),
      nameTag: (seat, box, details) => nameTag(table, view, seat, box, details),
    });
    const frame = study.decorate?.(drawn) ?? drawn;
    stage.show(frame.items, tempo);
    this.bar.offer(frame.buttons ?? [], prompt?.id);
    this.bar.instruct(frame.instruction ?? "", { warns: frame.warns });
  }

  /** @param {unknown} picked */
  choose = (picked) => {
    if (!this.table?.prompt) return;
    this.choice = picked;
    clearNotice();
    guideFocusAfter(() => this.render(1));
    playSound("pick");
  };
}

/**
 * How many milliseconds the latest event should stay on show, at the normal pace.
 * @param {View | null | undefined} view
 */
export function showingTime(view) {
  return view?.history.at(-1)?.values.why ? READING_MS : MOVE_MS;
}

/** @param {Player} player @returns {string | undefined} What a plate says where `master` cannot play. */
function standInNote({ kind, stand_in, warming }) {
  if (kind === "human" || !stand_in) return undefined;
  return say(warming ? "stand-in.for-now" : "page.bot", { level: stand_in });
}

/**
 * @param {Table} table @param {View} view @param {number} seat @param {Box} box
 * @param {NameTagDetails} [details]
 * @returns {Item}
 */
export function nameTag(table, view, seat, box, details = {}) {
  const { badge, isDealer, isAway } = details;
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
    key: `name-tag:${seat}`,
    box,
    look: [names, total, note, typeof badge === "string" && badge].join(),
    marks: {
      "on-turn": awaited === seat,
      winner: view.winner === seat,
      dealer: isDealer,
      away: isAway,
    },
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

/**
 * @param {GameEvent[]} events @param {View} view @param {string[]} names
 * @param {GameTable["SOUNDS"]} sounds By the last part of an event's code.
 */
export function announceEvents(events, view, names, sounds) {
  for (const event of events) {
    for (const words of [sayEvent(event, names), ...sayEventReasons(event, names)]) announce(words);
  }
  const heard = events.flatMap(({ code }) => sounds?.[code.split(".")[1]] ?? []).slice(-2);
  const hasWon = view.seat !== null && view.winner === view.seat;
  if (view.is_over && events.length) heard.push(hasWon ? "win" : "end");
  heard.forEach((sound, place) => {
    playSound(sound, place * BETWEEN_SOUNDS_MS);
  });
}
