// Pointing at things on the table: those that a task speaks of, and those of its answer.

/** @import { View } from "../api/types.js" */
/** @import { Frame, GameCoach } from "../game-client/types.js" */
/** @import { Button } from "../ui/controls.js" */

/** @param {Frame} frame @param {string[]} names Pieces of one's own, or the keys of items. */
export function withSpotlight(frame, names) {
  const items = frame.items.map((item) => {
    const isMeant = names.includes(item.key) || (item.onTap && names.includes(item.twin ?? ""));
    return isMeant ? { ...item, marks: { ...item.marks, spotlit: true } } : item;
  });
  return { ...frame, items };
}

/**
 * @param {Frame} frame @param {string} action @param {GameCoach} advice @param {View} view
 * @returns {Frame}
 */
export function withAnswer(frame, action, advice, view) {
  const keys = advice.keysOf(action, view);
  const items = frame.items.map((item) =>
    keys.includes(item.key) ? { ...item, marks: { ...item.marks, advised: true } } : item,
  );
  const hasButton = frame.buttons?.some((button) => button.action === action);
  const buttons = hasButton ? frame.buttons?.map((each) => redIfFor(action, each)) : frame.buttons;
  return { ...frame, items: [...items, ...(advice.trace?.(action, view, items) ?? [])], buttons };
}

/** @param {string} action @param {Button} button @returns {Button} */
function redIfFor(action, button) {
  if (button.action === action) return { ...button, kind: "primary" };
  return button.kind === "primary" ? { ...button, kind: undefined } : button;
}
