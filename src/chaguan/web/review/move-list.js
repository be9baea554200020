// The list of a deal's mistakes and of all its moves. Each entry leads to its step.

import { sayHandOver } from "../play/hand-overs.js";
import { html } from "../ui/dom.js";
import { say, sayEvent } from "../words.js";
import { findings, lossOf } from "./format.js";
import { costliestFirst } from "./reviews.js";

/** @import { GameCoach } from "../game-client/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { DealReview, PlacedNote } from "./reviews.js" */
/** @import { Timeline } from "./source.js" */

/** The only action that produces no event. */
const PASS = "pass";

export class MoveList {
  #findings = html("div", { class: "findings" });
  #log = html("ol", { class: "steps" });
  #links = html("div", { class: "exit-links" });
  element = html("div", { class: "move-list" }, this.#findings, this.#log, this.#links);

  /** @type {HTMLElement[]} For each step, the line with its events. */
  #lines = [];
  /** @type {Map<number, HTMLElement[]>} For each mistake's step, its line and its entry. */
  #mistakes = new Map();

  /** @param {GameCoach} coach @param {Element[]} links @param {(step: number) => void} goTo */
  constructor(coach, links, goTo) {
    this.coach = coach;
    this.goTo = goTo;
    this.#links.append(...links);
    this.#log.ariaLabel = say("review.moves");
  }

  /** @param {Timeline} timeline */
  listMoves({ steps, names }) {
    this.#mistakes.clear();
    this.#lines = steps.map(({ events }, step) =>
      this.#line(step, ...events.map((event) => html("span", {}, sayEvent(event, names)))),
    );
    this.#log.replaceChildren(...this.#lines.map((line) => html("li", {}, line)));
  }

  /** @param {Timeline} timeline @param {DealReview} review @param {PlacedNote[]} notes */
  listFindings(timeline, review, notes) {
    const { outdated, taken_back, stood_in, hand_overs } = timeline.result;
    const mistakes = review.isDone ? costliestFirst(notes.filter((note) => note.is_mistake)) : [];
    const entries = mistakes.map((note) => html("li", {}, this.#entry(timeline, note)));
    const remarks = [
      review.failure?.message,
      review.progress.total === 0 && say("review.about-nothing"),
      outdated && say("review.outdated"),
      taken_back > 0 && say("page.take-backs", { count: taken_back }),
      stood_in.length > 0 && say("hand-over.stood-in", { seats: stood_in }, timeline.names),
      ...new Set(hand_overs.map((handOver) => sayHandOver(handOver, timeline.names))),
    ];
    const title = findings(review);
    this.#findings.replaceChildren(
      html("h2", {}, mistakes.length > 1 ? say("review.worst-first", { found: title }) : title),
      ...(entries.length ? [html("ol", { class: "mistakes" }, ...entries)] : []),
      ...remarks.flatMap((remark) => (remark ? html("p", {}, remark) : [])),
    );
  }

  /** Mark the current step. Only its line can be tabbed to. @param {number} step */
  pointAt(step) {
    const hadFocus = this.#log.matches(":focus-within");
    for (const [index, line] of this.#lines.entries()) {
      line.ariaCurrent = index === step ? "step" : null;
      line.tabIndex = index === step ? 0 : -1;
    }
    for (const [place, parts] of this.#mistakes) {
      for (const part of parts) part.classList.toggle("current", place === step);
    }
    for (const part of [this.#lines[step], ...(this.#mistakes.get(step) ?? [])]) {
      part.scrollIntoView({ block: "nearest" });
    }
    if (hadFocus) this.#lines[step].focus();
  }

  /** Build a line that leads to a step. @param {number} step @param {Child[]} words */
  #line(step, ...words) {
    const line = html("button", { type: "button", tabindex: -1 }, ...words);
    line.onclick = () => this.goTo(step);
    return line;
  }

  /**
   * Build a mistake's entry among the findings, and mark its line among the moves.
   * @param {Timeline} timeline @param {PlacedNote} note
   */
  #entry(timeline, note) {
    const { text } = this.coach.describe(note.played.action, timeline.viewAt(note.step));
    const entry = html(
      "button",
      { class: "button", type: "button", click: () => this.goTo(note.step) },
      badge(note),
      html("span", {}, text),
      html("small", {}, say("review.cost", { loss: lossOf(note) })),
    );
    const line = this.#mistakes.get(note.step)?.[0] ?? this.#markLine(timeline, note, text);
    this.#mistakes.set(note.step, [line, entry]);
    return entry;
  }

  /**
   * Put a badge on the move's line, and make that line lead to the coach's note.
   * @param {Timeline} timeline @param {PlacedNote} note @param {string} action In words.
   */
  #markLine({ names, seat }, note, action) {
    let line = this.#lines[note.step + 1];
    if (note.played.action === PASS) {
      const words = say("review.untold", { seat, action }, names);
      line = this.#line(note.step, html("span", {}, words));
      this.#lines[note.step].parentElement?.after(html("li", {}, line));
    }
    line.onclick = () => this.goTo(note.step);
    line.firstElementChild?.append(badge(note));
    return line;
  }
}

/** @param {PlacedNote} note */
function badge({ rank }) {
  const label = say(rank ? `review.rank.${rank}` : "review.rank.lesser");
  const kind = rank ? "mistake-badge" : "mistake-badge lesser";
  return html("b", { class: kind, role: "img", "aria-label": label }, String(rank ?? "?"));
}
