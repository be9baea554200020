// The commentary on one step: what has just happened, and the coach's note on the next move, in
// words and on the pieces.

import { html } from "../ui/dom.js";
import { formatSigned, say, sayCoachReason, sayEvent, sayEventReasons } from "../words.js";
import { lossOf } from "./format.js";

/** @import { View } from "../api/types.js" */
/** @import { Frame, GameCoach, Item } from "../game-client/types.js" */
/** @import { PlacedNote } from "./reviews.js" */
/** @import { Timeline } from "./source.js" */
/** @import { Note, Play } from "./types.js" */

/** Draw the events that led to a step. @param {Timeline} timeline @param {number} step */
export function eventsOf(timeline, step) {
  const { names, steps } = timeline;
  const lines = steps[step].events.flatMap((event) => [
    html("span", {}, sayEvent(event, names)),
    ...sayEventReasons(event, names).map((reason) => html("small", {}, reason)),
  ]);
  return html("p", { class: "step-events" }, ...lines);
}

/** Draw the deal's final scores. @param {Timeline} timeline */
export function finalScores({ result, names }) {
  const scores = result.scores.map((score, seat) =>
    html("li", {}, html("bdi", {}, names[seat]), " ", html("strong", {}, formatSigned(score))),
  );
  return html("ul", { class: "scores-line" }, ...scores);
}

/**
 * Draw the coach's note on a move: the verdict, the move played, and the best move.
 * @param {PlacedNote} note @param {View} view @param {GameCoach} coach
 * @param {{names: string[], isWorstOfMatch: boolean}} about
 */
export function noteCard(note, view, coach, { names, isWorstOfMatch }) {
  /** @param {Play} play @param {"played" | "best" | "near"} role @param {string} badge */
  const row = (play, role, badge) => {
    const { text, pieces } = coach.describe(play.action, view);
    const pictured = html("span", { class: "pieces", "aria-hidden": "true" }, ...pieces);
    return html(
      "li",
      { class: badge },
      pieces.length > 0 && pictured,
      html("strong", {}, say(`review.${role}`, { action: text })),
      html("span", { class: "reason" }, sayCoachReason(play.reason, names)),
    );
  };
  const { played, best, is_mistake } = note;
  const rows =
    best && is_mistake
      ? [row(played, "played", "mistaken"), row(best, "best", "good")]
      : [row(played, "played", "good"), best && row(best, "near", "")];
  return html(
    "div",
    { class: "note-card" },
    html("h2", { class: is_mistake && "mistaken" }, verdictOn(note, view.game, isWorstOfMatch)),
    html("ul", {}, ...rows),
  );
}

/** @param {PlacedNote} note @param {string} game @param {boolean} isWorstOfMatch */
function verdictOn(note, game, isWorstOfMatch) {
  if (!note.is_mistake) return say(note.best ? "review.close" : "review.as-good");
  const rank = isWorstOfMatch ? "match" : (note.rank ?? "lesser");
  return say("review.mistake", { rank, loss: lossOf(note), game });
}

/**
 * Return the table's frame for a replay: nothing can be played, and the pieces of the coach's note
 * are marked.
 * @param {Frame} frame @param {View} view @param {Note | undefined} note @param {GameCoach} coach
 * @returns {Frame}
 */
export function withNote(frame, view, note, coach) {
  const items = frame.items.map(unplayable);
  if (!note) return { items };
  const { played, best, is_mistake } = note;
  const [advised, mistaken] = is_mistake && best ? [best, played] : [played, undefined];
  const advisedKeys = coach.keysOf(advised.action, view);
  const mistakenKeys = mistaken ? coach.keysOf(mistaken.action, view) : [];

  /** @param {Item} item @returns {Item} */
  const marked = (item) => {
    const isAdvised = advisedKeys.includes(item.key);
    const isMistaken = !isAdvised && mistakenKeys.includes(item.key);
    return { ...item, marks: { ...item.marks, advised: isAdvised, mistaken: isMistaken } };
  };
  /** @param {Item} item @returns {Item} */
  const wrong = (item) => ({ ...item, key: `mistaken:${item.key}`, marks: { mistaken: true } });
  const wrongWay = (mistaken && coach.trace?.(mistaken.action, view, items)) ?? [];
  const rightWay = coach.trace?.(advised.action, view, items) ?? [];
  return { items: [...items.map(marked), ...wrongWay.map(wrong), ...rightWay] };
}

/** Remove an item's handlers, unless its tap only explains. @param {Item} item @returns {Item} */
function unplayable({ onTap, onDrop, drag, ...item }) {
  return item.marks?.explains ? { ...item, onTap } : item;
}
