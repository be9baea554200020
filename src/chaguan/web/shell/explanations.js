// The reasons that come with some events, such as why a trick went to its winner.

import { say } from "./words.js";

/** @import { GameEvent, Paragraph, View } from "./types.js" */

const MOVE_MS = 750;
const READING_MS = 2200;

/** @param {GameEvent} event @param {string[]} names @returns {string[]} The chief one is first. */
export function reasonsFor(event, names) {
  /** @type {Paragraph[]} */
  const reasons = event.values.why ?? [];
  return reasons.map(({ key, values }) => say(key, values, names));
}

/**
 * How many milliseconds the latest event should stay on show, at the normal pace.
 * @param {View | null | undefined} view
 */
export function showingTime(view) {
  return view?.history.at(-1)?.values.why ? READING_MS : MOVE_MS;
}
