// The table as a replay shows it: nothing can be played, and the coach's note is on the pieces.

/** @import { View } from "../api/types.js" */
/** @import { Frame, GameCoach, Item } from "../game-client/types.js" */
/** @import { Note } from "./types.js" */

/**
 * @param {Frame} frame @param {View} view @param {Note | undefined} note @param {GameCoach} advice
 * @returns {Frame}
 */
export function dressed(frame, view, note, advice) {
  const items = frame.items.map(unplayable);
  if (!note) return { items };
  const { played, best, is_mistake } = note;
  const [advised, faulted] = is_mistake && best ? [best, played] : [played, undefined];
  const advisedKeys = advice.keysOf(advised.action, view);
  const faultedKeys = faulted ? advice.keysOf(faulted.action, view) : [];

  /** @param {Item} item @returns {Item} */
  const marked = (item) => {
    const isAdvised = advisedKeys.includes(item.key);
    const isFaulted = !isAdvised && faultedKeys.includes(item.key);
    return { ...item, marks: { ...item.marks, advised: isAdvised, faulted: isFaulted } };
  };
  /** @param {Item} arrows @returns {Item} */
  const wrong = (arrows) => ({ ...arrows, key: `faulted:${arrows.key}`, marks: { faulted: true } });
  const wrongWay = (faulted && advice.trace?.(faulted.action, view, items)) ?? [];
  const rightWay = advice.trace?.(advised.action, view, items) ?? [];
  return { items: [...items.map(marked), ...wrongWay.map(wrong), ...rightWay] };
}

/** @param {Item} item @returns {Item} One that only explains something can still be tapped. */
function unplayable({ onTap, onDrop, drag, ...item }) {
  return item.marks?.explains ? { ...item, onTap } : item;
}
