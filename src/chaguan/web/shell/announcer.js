// Each new event, for those who listen: in words for a screen reader, and as a sound.

import { html } from "./dom.js";
import { reasonsFor } from "./explanations.js";
import { topDialog } from "./overlays.js";
import { play } from "./sounds.js";
import { sayEvent } from "./words.js";

/** @import { GameEvent, GameTable, View } from "./types.js" */

const LINES_KEPT = 8;
const BETWEEN_SOUNDS_MS = 260;

export const announcements = html("div", { class: "spoken-only", role: "log" });

/** @param {string} words */
export function announce(words) {
  for (const log of [announcements, topDialog()?.querySelector(":scope > .spoken-only")]) {
    log?.append(html("p", {}, words));
    while (log && log.children.length > LINES_KEPT) log.firstElementChild?.remove();
  }
}

/**
 * @param {GameEvent[]} events @param {View} view @param {string[]} names
 * @param {GameTable["SOUNDS"]} sounds By the last part of an event's code.
 */
export function announceEvents(events, view, names, sounds) {
  for (const event of events) {
    for (const words of [sayEvent(event, names), ...reasonsFor(event, names)]) announce(words);
  }
  const heard = events.flatMap(({ code }) => sounds[code.split(".")[1]] ?? []).slice(-2);
  const hasWon = view.seat !== null && view.winner === view.seat;
  if (view.is_over && events.length) heard.push(hasWon ? "win" : "end");
  heard.forEach((sound, place) => {
    play(sound, place * BETWEEN_SOUNDS_MS);
  });
}
