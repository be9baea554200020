// Live play: it gives the table widget each push, and adds hints, helps, the score and the result.

import { allowsMotion } from "../drawing/animation.js";
import { preference } from "../storage.js";
import { fairnessCheck } from "../table/fairness.js";
import { hasTimeToRead, postponeWelcome, welcomeOnce } from "../table/how-to-play.js";
import { guideFocus } from "../table/keyboard.js";
import { sayOutcome } from "../table/result.js";
import { downloadButton, pastDeals, progress, reviewLink, scoreAndLog } from "../table/score.js";
import { playSound } from "../table/sounds.js";
import { TableWidget } from "../table/widget.js";
import { html } from "../ui/dom.js";
import * as overlays from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { handOverLines, offerHandOver, seatsToHandOver } from "./hand-overs.js";
import { Helps } from "./helps.js";
import { Hints } from "./hints.js";
import { PauseActions, ResultDialog } from "./pauses.js";
import { Presence } from "./presence.js";
import { WhyDialog } from "./why-not.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Frame, NameTagDetails } from "../game-client/types.js" */
/** @import { Comforts } from "./comforts.js" */
/** @import { TableClient } from "./table-client.js" */

/** @type {Record<string, number>} What the page's own pauses are multiplied by, at each pace. */
const TEMPOS = { slow: 1.3, normal: 1, fast: 0.45, instant: 0 };
const RESULT_DELAY_MS = 2200;
const OPENING_MS = 3000;
const AUTOPLAY_MS = 1100;

/** The table widget in its live mode, with the panels and dialogs round it. */
export class LiveTable {
  sidePanel = html("aside", { class: "side", tabindex: 0, "aria-label": say("page.score") });
  /** @type {Comforts | undefined} The page sets it, once any of them is wanted. */
  comforts;
  #presence = new Presence(() => this.redraw());
  #isWelcomed = false;

  /** @param {TableClient} client @param {() => void} onRender */
  constructor(client, onRender) {
    this.client = client;
    this.onRender = onRender;
    this.hints = new Hints(client, this.redraw, (choice) => this.widget.choose(choice));
    this.helps = new Helps(client, this.redraw);
    const panels = [this.helps.element, this.hints.card.element];
    this.coachPanels = html("div", { class: "coach-panels" }, ...panels);
    this.why = new WhyDialog(client);
    this.pause = new PauseActions(client, () => this.act("next"), this.redraw);
    this.result = new ResultDialog(client, this.pause);
    this.widget = new TableWidget(undefined, {
      client,
      tools: { onWhy: this.why.open, hintButton: this.hints.button },
      decorate: this.#decorate,
      act: this.act,
      askWhy: (action) => client.check(action).catch(explain),
      explain,
      tagDetails: this.#tagDetails,
    });
    overlays.hasSidePanel.addEventListener("change", () => this.#renderScore());
  }

  /** @param {Table} table @param {View} view @param {Table | undefined} earlier */
  receive(table, view, earlier) {
    const { widget } = this;
    const { game, bar, stage } = widget;
    const before = earlier?.view?.match.deal === view.match.deal ? earlier.view : undefined;
    const isNewPrompt = table.prompt?.id !== earlier?.prompt?.id;
    const isOpening = !before && Boolean(game?.isOpening?.(view));
    if (!before) {
      stage.measure();
      stage.clear();
    }
    if (isNewPrompt) {
      overlays.clearReason();
      bar.forgetInstruction();
    }
    this.#presence.receive(table, earlier);
    this.hints.follow();
    const heard = before?.history.length ?? (isOpening ? 0 : view.history.length);
    const isTakenBack = before && table.taken_back !== earlier?.taken_back;
    const events = isTakenBack ? [] : view.history.slice(heard);
    if (isTakenBack) {
      overlays.announce(say("page.taken-back"));
      // A game gives this name to a dialog about a move, which may be the one taken back.
      overlays.closeDialogs(".past-move");
      widget.update([], 0);
    } else {
      widget.update(events, before || isOpening ? TEMPOS[table.pace] : null);
    }
    bar.showHintsSign(table);
    this.#renderScore();
    const hasMoved = isNewPrompt || isTakenBack || view.history.length !== before?.history.length;
    if (hasMoved) this.why.follow();

    if (!before || !view.is_over) this.result.close();
    if (view.is_over && !before?.is_over) this.#after(earlier ? RESULT_DELAY_MS : 0, this.#endDeal);
    const opening = isOpening && allowsMotion() ? OPENING_MS : 0;
    this.comforts?.receive(table, earlier, { events, dealingMs: opening * TEMPOS[table.pace] });
    if (table.prompt?.due && postponeWelcome(table)) this.#isWelcomed = false;
    if (!view.is_over && (!before || isNewPrompt)) this.#after(opening, this.#welcome);
    if (isNewPrompt) this.#after(opening, this.playIfForced);
    guideFocus(isNewPrompt);
  }

  /** Draw the table again, with nothing moving. @returns {void} */
  redraw = () => this.widget.render(null);

  /**
   * Add one-tap play, hints, helps and the buttons of a pause to the game's frame, and bring
   * whatever else follows each drawing up to date.
   * @param {Frame} drawn @param {Table} table @param {View} view @returns {Frame}
   */
  #decorate = (drawn, table, view) => {
    const { game, stage, bar } = this.widget;
    const hasChoice = this.client.choice !== undefined;
    const tappable = this.comforts?.oneTap.decorate(drawn, table, hasChoice) ?? drawn;
    const advised = this.hints.decorate(tappable, table, view);
    const frame = this.helps.decorate(advised, table, view, game);
    stage.classList.remove("sending");
    bar.countdown.follow(this.client.connected ? table : undefined);
    this.onRender();
    this.result.refresh();
    const result = { text: say("page.result"), onTap: this.#showResult };
    const buttons = view.is_over ? [result] : (frame.buttons ?? []);
    const status = this.pause.sayStatus(table);
    return {
      ...frame,
      buttons: [...buttons, ...this.pause.buttons(table)],
      instruction: status ?? frame.instruction ?? usualInstruction(table, view),
      // Between a player's own turns, the moves themselves are all that needs saying aloud.
      isSpoken: (table.prompt !== null && !view.is_over) || status !== undefined,
    };
  };

  /** @param {Table} table @param {number} seat @returns {NameTagDetails} */
  #tagDetails = (table, seat) => {
    const details = this.#presence.tagDetails(table, seat);
    if (!seatsToHandOver(table).includes(seat)) return details;
    const action = { text: say("hand-over.open"), onTap: () => offerHandOver(this.client) };
    return { ...details, action };
  };

  /** Take back the last unconfirmed step, or else the last move. */
  undo = () => {
    const earlier = this.widget.game?.stepBack?.(this.client.choice);
    if (earlier && this.client.openPrompt !== undefined) this.widget.choose(earlier);
    else this.client.takeBack().catch(explain);
  };

  /** Play the only legal action after a pause, if the player has asked for that. */
  playIfForced = () => {
    const { table } = this.client;
    if (!table?.prompt || table.view?.is_over) return;
    const { id, actions } = table.prompt;
    if (actions.length > 1 || !preference("autoplay")) return;
    // An automatic move must not replace an event that is still being read.
    const pause = Math.max(AUTOPLAY_MS, this.widget.eventDuration);
    this.#after(pause, () => this.client.openPrompt === id && this.act(actions[0]));
  };

  /** Answer the open prompt. @param {string} action */
  act = async (action) => {
    if (this.client.openPrompt === undefined) return;
    overlays.clearNotice();
    this.widget.bar.rest();
    this.widget.stage.classList.add("sending");
    // Once the player has moved, these are about another position.
    this.why.close();
    overlays.closeDialogs(".missed");
    try {
      await this.client.answer(action);
    } catch (error) {
      explain(error);
      this.redraw();
    }
  };

  /** Welcome a newcomer to the rule set, if there is time, and nothing else, to read. */
  #welcome = () => {
    const { table } = this.client;
    if (this.#isWelcomed || !this.widget.game || !table?.view || table.seat === null) return;
    if (!hasTimeToRead(table)) return;
    const notice = overlays.findDialog("handed-over");
    if (notice) {
      notice.addEventListener("close", this.#welcome);
      return;
    }
    this.#isWelcomed = true;
    welcomeOnce(table, table.view, this.widget.game);
  };

  /** Show the result, once a newcomer has closed the welcome: a deal can end that soon. */
  #endDeal = () => {
    overlays.closeDialogs(".missed");
    this.#welcome();
    const welcome = overlays.findDialog("welcome.popover");
    if (welcome) welcome.addEventListener("close", this.#showResult);
    else this.#showResult();
  };

  #showResult = () => this.widget.game && this.result.open(this.widget.game);

  /** Run after a delay scaled by the pace. @param {number} milliseconds @param {() => void} then */
  #after(milliseconds, then) {
    setTimeout(then, milliseconds * TEMPOS[this.client.table?.pace ?? "normal"]);
  }

  /** Update the score beside the table, and in its dialog if that is open. */
  #renderScore() {
    const { table } = this.client;
    if (!table?.view) return;
    if (overlays.hasSidePanel.matches)
      this.sidePanel.replaceChildren(...handOverLines(table), ...scoreAndLog(table, table.view));
    if (!overlays.findDialog("scores")) return;
    const { content, buttons } = scoreInFull(table, table.view);
    overlays.updateDialog("scores", content, buttons);
  }
}

/** @param {unknown} reason */
function explain(reason) {
  overlays.showError(reason);
  playSound("refusal");
}

/** @param {Table} table @param {View} view */
function usualInstruction(table, view) {
  if (view.is_over) return sayOutcome(table, view);
  if (view.turn !== null && view.turn === table.seat) return "";
  const isAway = view.turn !== null && table.players[view.turn].away;
  const key = isAway ? "presence.bots-turn" : "page.their-turn";
  return say(key, { seat: view.turn }, playerNames(table));
}

/** Return the score dialog's parts. @param {Table} table @param {View} view */
function scoreInFull(table, view) {
  const save = downloadButton(table);
  const standing = html("p", {}, progress(table, view).join(" · "));
  const [score, payments, ...log] = scoreAndLog(table, view);
  const hasPast = view.match.past_scores.length > 0;
  const past = hasPast ? [html("h2", {}, say("score.past")), pastDeals(table, view)] : [];
  const content = [
    standing,
    ...handOverLines(table),
    score,
    payments,
    ...past,
    fairnessCheck(table),
    ...log,
  ];
  const review = reviewLink(table, view.match.past_scores.length, "button", say("review.open"));
  return { content, buttons: hasPast ? [review, save] : [save] };
}

/** @param {Table} table @param {View} view */
export function openScore(table, view) {
  const { content, buttons } = scoreInFull(table, view);
  overlays.openDialog("scores", say("page.score"), content, buttons);
}
