// The replay of a record. It holds the current step, and keeps every part of the page on it.

import { clamp } from "../drawing/geometry.js";
import { dealSummary, sayDealWinner } from "../table/result.js";
import { TableWidget } from "../table/widget.js";
import { html } from "../ui/dom.js";
import * as overlays from "../ui/overlays.js";
import { say, sayGameAndRules } from "../words.js";
import { writePlace } from "./address.js";
import { eventsOf, finalScores, noteCard, withNote } from "./comment.js";
import { Controls, WorstButton } from "./controls.js";
import { MoveList } from "./move-list.js";
import { Plot } from "./plot.js";

/** @import { GameCoach, GameTable } from "../game-client/types.js" */
/** @import { Button } from "../ui/controls.js" */
/** @import { DealReview, MatchReview, PlacedNote } from "./reviews.js" */
/** @import { Timeline } from "./source.js" */
/** @import { Place } from "./types.js" */
/** @typedef {{timeline: Timeline, matchReview: MatchReview, place: Place}} Opened */

/**
 * @typedef {object} Page
 * @property {Element[]} links The links that leave the page.
 * @property {(change: Partial<Place>) => void} move
 * @property {(place: Place) => void} tryAgain
 */

const NOTE_PARTS = ".note-card :is(h2, strong, .reason)";

export class Replay {
  comment = html("section", { class: "comment", tabindex: 0, "aria-label": say("review.comment") });
  side = html("aside", { class: "side", "aria-label": say("review.moves") });
  #plot = new Plot((step) => this.#goTo(step));
  #controls = new Controls((stride) => this.#goTo(this.#step + stride));
  #worst = new WorstButton((deal, movesMade) => this.#goToMove(deal, movesMade));
  bar = html(
    "footer",
    { class: "replay-bar" },
    this.#plot.element,
    this.#worst.element,
    this.#controls.element,
  );

  #opened;
  #step = 0;
  /** @type {PlacedNote[]} */
  #notes = [];

  /** @param {GameTable & GameCoach} game @param {Opened} opened @param {Page} page */
  constructor(game, opened, page) {
    this.game = game;
    this.#opened = opened;
    this.page = page;
    this.table = new TableWidget(game, {
      decorate: (frame) => withNote(frame, this.#view, this.#note, game),
    });
    this.moveList = new MoveList(game, page.links, (step) => {
      overlays.closeDialogs(".moves");
      this.#goTo(step);
    });
    this.side.append(this.moveList.element);
    overlays.hasSidePanel.addEventListener("change", () => overlays.closeDialogs(".moves"));
  }

  get place() {
    return this.#opened.place;
  }

  get #review() {
    return this.#opened.matchReview.reviews[this.place.deal - 1];
  }

  get #view() {
    return this.#opened.timeline.viewAt(this.#step);
  }

  get #note() {
    return this.#notes.find(({ step }) => step === this.#step);
  }

  /** @param {Opened} opened */
  open(opened) {
    this.#opened = opened;
    this.#step = opened.timeline.stepAfter(opened.place.movesMade);
    this.table.stage.clear();
    this.moveList.listMoves(opened.timeline);
    this.#worst.stopWaiting();
    this.#worst.show(opened.matchReview);
    this.#showReview();
    this.moveList.pointAt(this.#step);
    this.comment.scrollTop = 0;
    this.#readOut(NOTE_PARTS);
    writePlace(opened.place);
  }

  /** Update the page after any deal's review has changed. @param {DealReview} changed */
  showProgress(changed) {
    const { matchReview } = this.#opened;
    const { failure, isRefused } = this.#review;
    if (changed === this.#review || failure) this.#showReview();
    else if (matchReview.worst?.deal === this.place.deal) this.#showStep({ follows: false });
    if (changed === this.#review && failure && !isRefused) overlays.showError(failure);
    this.#worst.show(matchReview);
  }

  #showReview() {
    const [{ timeline }, review] = [this.#opened, this.#review];
    this.#notes = review.notesOn(timeline);
    this.#plot.draw(timeline, review, this.#notes);
    this.moveList.listFindings(timeline, review, this.#notes);
    if (review.isDone) this.moveList.pointAt(this.#step);
    this.#showStep({ follows: false });
  }

  openMoves() {
    const { game, options } = this.#opened.timeline.match;
    const title = sayGameAndRules({ game, options });
    const dialog = overlays.openDialog("moves", title, [this.moveList.element]);
    dialog.addEventListener("close", () => this.side.append(this.moveList.element));
    this.moveList.pointAt(this.#step);
  }

  /** @param {number} deal @param {number} movesMade */
  #goToMove(deal, movesMade) {
    if (deal === this.place.deal) this.#goTo(this.#opened.timeline.stepAfter(movesMade));
    else this.page.move({ deal, movesMade });
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const { timeline, place } = this.#opened;
    const step = clamp(wanted, 0, timeline.last);
    if (step === this.#step) return;
    const follows = step === this.#step + 1;
    this.#step = step;
    place.movesMade = timeline.steps[step].moves_made;
    writePlace(place);
    overlays.clearNotice();
    this.#worst.stopWaiting();
    this.#showStep({ follows });
    this.moveList.pointAt(step);
    this.comment.scrollTop = 0;
    // After a single step forward, the table itself announces the events.
    if (!follows) this.#readOut(".step-events > *");
    this.#readOut(NOTE_PARTS);
  }

  /** Announce parts of the comment to a screen reader. @param {string} selector */
  #readOut(selector) {
    for (const part of this.comment.querySelectorAll(selector)) overlays.announce(part.textContent);
  }

  /** @param {{follows: boolean}} how */
  #showStep(how) {
    const { timeline, matchReview } = this.#opened;
    const [step, note] = [this.#step, this.#note];
    const { failure, isRefused } = this.#review;
    const isInWorstDeal =
      matchReview.reviews.length > 1 && matchReview.worst?.deal === this.place.deal;
    const about = { names: timeline.names, isWorstOfMatch: isInWorstDeal && note?.rank === 1 };
    const isAtAnEnd = step === 0 || step === timeline.last;
    const parts = [
      timeline.result.outdated &&
        isAtAnEnd &&
        html("p", { class: "aside" }, say("review.outdated")),
      step === 0 && isRefused && html("p", { class: "aside" }, failure?.message),
      eventsOf(timeline, step),
      note && noteCard(note, this.#view, this.game, about),
      step === timeline.last && finalScores(timeline),
      step === 0 && this.#notes.length > 0 && html("p", { class: "about" }, say("review.about")),
    ];
    this.comment.replaceChildren(...parts.flatMap((part) => part || []));
    this.comment.classList.toggle("has-mistake", Boolean(note?.is_mistake));
    this.table.show(timeline.tableAt(step), how);
    this.#plot.pointAt(step);
    this.#controls.show(step, timeline.last, [this.#reviewButton(), this.#playButton()]);
  }

  /** @returns {Button} */
  #reviewButton() {
    const { failure, isRefused, isDone } = this.#review;
    if (failure && !isRefused) {
      const onTap = () => {
        this.#opened.matchReview.resume();
        this.#showReview();
      };
      return { text: say("review.again"), onTap };
    }
    const mistakes = isDone ? this.#notes.filter((note) => note.is_mistake) : [];
    const next = mistakes.find(({ step }) => step > this.#step) ?? mistakes[0];
    const dimmed = !next || next.step === this.#step;
    return {
      text: say(next && next === mistakes[0] ? "review.first-mistake" : "review.next-mistake"),
      kind: dimmed || this.#note?.is_mistake ? undefined : "primary",
      dimmed,
      onTap: () => next && this.#goTo(next.step),
    };
  }

  /** @returns {Button} */
  #playButton() {
    const { timeline, place } = this.#opened;
    const { outdated } = timeline.result;
    // Today's rules may score an older deal differently, and the stored scores are what count.
    if (this.#view.is_over && !outdated) {
      return { text: say("page.result"), onTap: () => this.#openResult() };
    }
    const here = { ...place, movesMade: timeline.steps[this.#step].moves_made };
    return {
      text: say("review.try-again"),
      kind: this.#note?.is_mistake ? "primary" : undefined,
      dimmed: outdated,
      onTap: () =>
        outdated ? overlays.showError(say("error.review.outdated")) : this.page.tryAgain(here),
    };
  }

  #openResult() {
    const [table, view] = [this.#opened.timeline.tableAt(this.#step), this.#view];
    overlays.openDialog("result", sayDealWinner(table, view), dealSummary(table, view, this.game));
  }
}
