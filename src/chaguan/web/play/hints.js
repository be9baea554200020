// Hints at a live table: asking for them, and showing them on the pieces and buttons.

import { announce } from "./announcer.js";
import { call, sayFailure } from "./api.js";
import { HintCard, hasMoreComing, rankAt } from "./hint-card.js";
import { focusByKey } from "./keyboard.js";
import { buttonFor, closeDialogs, showError } from "./overlays.js";
import { namesAt } from "./players.js";
import { preference } from "./preferences.js";
import { say } from "./words.js";

/** @import { Advice } from "./hint-card.js" */
/** @import { Sitting } from "./sitting.js" */
/** @import { Button, Frame, GameAdvice, Item, Table, View } from "./types.js" */

/** While the coach is getting ready, it is asked again so often. */
const ASK_AGAIN_MS = 1500;

export class Hints {
  #isOpen = false;
  #isAsking = false;
  /** @type {number | undefined} The prompt that all this is about. */
  #prompt;
  /** @type {Advice | undefined} */
  #advice;
  /** @type {GameAdvice | undefined} */
  #game;
  /** The place of the hint whose reason and steps are shown. */
  #current = 0;
  /** @type {string | undefined} An action that was picked, and has only a button to show it. */
  #picked;
  /** @type {unknown} */
  #lastChoice;

  /**
   * @param {Sitting} sitting
   * @param {{redraw: () => void, choose: (choice: unknown) => void}} area
   */
  constructor(sitting, area) {
    this.sitting = sitting;
    this.area = area;
    this.card = new HintCard({ onLook: this.#look, onPick: this.#pick, onClose: this.#close });
    const onTap = () => (this.#isOpen ? this.#close() : this.#openOnRequest());
    this.button = buttonFor({ text: say("hints.hint"), symbol: "hint", kind: "tool", onTap });
    this.button.classList.add("ask-hint");
    this.button.hidden = true;
  }

  get #isAtEveryTurn() {
    return !this.button.hidden && preference("hints");
  }

  /** After each push. */
  follow() {
    const { table } = this.sitting;
    this.button.hidden = !table?.hints || table.seat === null;
    const prompt = table?.view?.is_over ? undefined : table?.prompt?.id;
    if (prompt === this.#prompt) return;
    this.#prompt = prompt;
    this.#advice = undefined;
    this.#picked = undefined;
    this.#current = 0;
    this.applyPreference();
  }

  applyPreference() {
    const { actions = [], stages = [] } = this.sitting.table?.prompt ?? {};
    // The steps of a forced turn must still be found.
    const hasChoice = actions.length > 1 || stages.length > 1;
    this.#isOpen = this.#isAtEveryTurn && this.#prompt !== undefined && hasChoice;
    this.#ask();
  }

  /** @param {Frame} frame @param {Table} table @param {View} view @returns {Frame} */
  dress(frame, table, view) {
    const game = this.#game;
    const advice = this.#isOpen ? this.#advice : undefined;
    const actions = advice?.hints.map(({ action }) => action) ?? [];
    this.#followChoice(frame, actions);
    this.button.ariaExpanded = String(this.#isOpen);
    this.button.ariaDisabled = this.#prompt === undefined ? "true" : null;
    this.card.show({
      isOpen: this.#isOpen,
      isAtEveryTurn: this.#isAtEveryTurn,
      advice,
      current: this.#current,
      describe: (action) => game?.describe(action, view) ?? { text: action, pieces: [] },
      names: namesAt(table),
      game: table.game,
    });
    if (!game || actions.length === 0) return frame;

    const current = actions[this.#current];
    // Several turns at once would be a tangle of steps.
    const marked = game.trace ? [current] : [current, ...actions].reverse();
    const ranks = new Map(
      marked.flatMap((action) =>
        game.keysOf(action, view).map((key) => [key, rankAt(actions.indexOf(action))]),
      ),
    );
    const items = frame.items.map((item) => advised(item, ranks.get(item.key)));
    return {
      ...frame,
      items: [...items, ...(game.trace?.(current, view, items) ?? [])],
      buttons: frame.buttons?.map((button) => this.#ranked(button, actions)),
      instruction: this.#picked ? say("hints.confirm") : frame.instruction,
    };
  }

  /** @param {Button} button @param {string[]} actions @returns {Button} */
  #ranked(button, actions) {
    const rank = rankAt(actions.indexOf(button.action ?? ""));
    if (!this.#picked) return { ...button, rank };
    return { ...button, rank, kind: button.action === this.#picked ? "primary" : undefined };
  }

  /** @param {Frame} frame @param {string[]} actions A choice made by hand gets its reason too. */
  #followChoice({ buttons = [] }, actions) {
    const { choice } = this.sitting;
    if (choice === this.#lastChoice) return;
    this.#lastChoice = choice;
    if (choice === undefined) return;
    this.#picked = undefined;
    const confirming = buttons.find(({ kind }) => kind === "primary")?.action;
    const place = actions.indexOf(confirming ?? "");
    if (place >= 0 && confirming !== "win") this.#current = place;
  }

  async #openOnRequest() {
    if (this.#prompt === undefined) {
      showError(say("hints.on-your-turn"));
      return;
    }
    closeDialogs(".beside");
    this.#isOpen = true;
    this.area.redraw();
    await this.#ask();
    if (this.button.matches(":focus")) focusByKey(".counsel .option");
  }

  #close = () => {
    const hadFocus = this.card.element.matches(":focus-within");
    this.#isOpen = false;
    this.#picked = undefined;
    this.area.redraw();
    if (hadFocus) focusByKey(".ask-hint");
  };

  /** One question is out at a time. If the table has moved on meanwhile, the next follows it. */
  async #ask() {
    const { table, token } = this.sitting;
    const prompt = this.#prompt;
    const isSettled = this.#advice && !hasMoreComing(this.#advice);
    if (!table || !this.#isOpen || this.#isAsking || isSettled) return;
    this.#isAsking = true;
    try {
      const advice = await call(`/tables/${table.id}/hints`, { token });
      // A module that fails to load is never tried again, so it waits until the line is known good.
      this.#game ??= await import(`../${table.game}/advice.js`);
      if (advice.prompt === this.#prompt) this.#receive(advice);
    } catch (error) {
      if (prompt === this.#prompt && !this.#advice) {
        this.#close();
        showError(sayFailure(error));
      }
    }
    this.#isAsking = false;
    if (prompt !== this.#prompt) await this.#ask();
  }

  /** @param {Advice} advice */
  #receive(advice) {
    if (hasMoreComing(advice)) setTimeout(() => this.#ask(), ASK_AGAIN_MS);
    if (advice.is_first_thought && this.#advice) return;
    this.#advice = advice;
    this.#current = 0;
    this.#picked = undefined;
    this.area.redraw();
    if (this.#isOpen) announce(this.card.bestInWords);
  }

  /** @param {number} place A mouse on its way to confirm one hint may cross another. */
  #look = (place) => {
    if (place === this.#current || this.#picked || this.sitting.choice !== undefined) return;
    this.#current = place;
    this.area.redraw();
  };

  /** @param {number} place */
  #pick = (place) => {
    const { table } = this.sitting;
    const action = this.#advice?.hints[place].action;
    if (!action || !table?.prompt || !this.#game) return;
    const choice = this.#game.choiceFor(action, table.view, table.prompt);
    this.#current = place;
    this.#picked = choice === undefined ? action : undefined;
    this.area.choose(choice);
    focusByKey(`.buttons [data-rank="${rankAt(place)}"]`);
  };
}

/** @param {Item} item @param {string | undefined} rank @returns {Item} */
function advised(item, rank) {
  if (!rank) return item;
  const label = item.label && say("hints.ranked", { name: item.label, rank });
  return { ...item, rank, label, marks: { ...item.marks, advised: true } };
}
