// The real table with no match behind it: it shows what it is handed, for lessons and replays.

import { ActionBar } from "./action-bar.js";
import { announceEvents } from "./announcer.js";
import { showingTime } from "./explanations.js";
import { guideFocus, guideFocusAfter } from "./keyboard.js";
import { clearNotice, showError } from "./overlays.js";
import { namesAt, plate } from "./players.js";
import { play } from "./sounds.js";
import { Stage } from "./stage.js";

/** @import { Frame, GameTable, Table } from "./types.js" */

/**
 * @typedef {object} Study
 * @property {(action: string) => void} [act] A legal action was confirmed.
 * @property {(action: string) => void} [askWhy] One that is not legal was tried.
 * @property {(frame: Frame) => Frame} [dress] Changes the marks, the words or the buttons.
 */

export class StudyTable {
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
    if (follows) announceEvents(view.history.slice(heard), view, namesAt(table), this.game.SOUNDS);
    this.render(follows ? 1 : null);
    this.bar.tellNews(view, namesAt(table));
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
      names: namesAt(table),
      plate: (seat, box, details) => plate(table, view, seat, box, details),
    });
    const frame = study.dress?.(drawn) ?? drawn;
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
    play("pick");
  };
}
