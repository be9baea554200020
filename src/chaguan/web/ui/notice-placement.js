// Places a notice as high on the screen as it can be while it hides the least that matters.

/** @import { Box } from "../drawing/geometry.js" */

/** @typedef {Box & {weight: number}} Obstacle */

const MARGIN = 4;

/** How bad it is to cover each of these, for the same area. */
const WEIGHTS = {
  "header, .name-tag, .scoreboard, .totals, .total, .score": 10_000,
  "button:not(.item), a, input, select, textarea, .countdown": 100,
  ".item:is(.playable, .target, .chosen, .dimmed, .latest), .die": 100,
  ".item:not(.backdrop) > .piece, .instruction, h2, li, p:not(.notice)": 1,
};

/** What lies behind a dialog counts for this much of its weight. */
const DIMMED = 0.001;

/** @param {Box} one @param {Box} other */
function sharedArea(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

/**
 * Return the top, from `highest` to `lowest`, at which a box covers the least. Of several that are
 * as good, the highest wins.
 * @param {Omit<Box, "y">} box @param {Obstacle[]} obstacles @param {number} highest
 * @param {number} lowest
 */
export function clearestTop(box, obstacles, highest, lowest) {
  // The least is always found with the box against the edge of something.
  const edges = obstacles.flatMap(({ y, height }) => [y + height, y - box.height]);
  const tops = [highest, lowest, ...edges].filter((top) => highest <= top && top <= lowest);
  let best = { top: highest, cost: Infinity };
  for (const top of tops.sort((one, other) => one - other)) {
    const placed = { ...box, y: top };
    const cost = obstacles.reduce((sum, each) => sum + each.weight * sharedArea(placed, each), 0);
    if (cost < best.cost) best = { top, cost };
  }
  return best.top;
}

/** Return what is on the screen. @param {Element} holder @returns {Obstacle[]} */
function obstaclesFor(holder) {
  const all = Object.entries(WEIGHTS).flatMap(([selector, weight]) => {
    return [...document.querySelectorAll(selector)].map((element) => ({
      ...element.getBoundingClientRect().toJSON(),
      weight: holder.contains(element) ? weight : DIMMED * weight,
    }));
  });
  return all.filter(({ y, height }) => height > 0 && y + height > 0 && y < innerHeight);
}

/** Place a notice that is in the body or in the front dialog. @param {HTMLElement} notice */
export function placeNotice(notice) {
  const holder = notice.parentElement;
  if (!holder) return;
  const stage = holder.querySelector("table-stage")?.getBoundingClientRect();
  const area = stage?.width ? stage : { x: 0, width: innerWidth };
  notice.style.setProperty("--available-width", `${area.width}px`);
  const width = notice.offsetWidth;
  const height = notice.offsetHeight + 2 * MARGIN;
  const x = area.x + (area.width - width) / 2;
  // A phone's keyboard leaves only a part of the page in view.
  const highest = visualViewport?.offsetTop ?? 0;
  const lowest = highest + (visualViewport?.height ?? innerHeight) - height;
  const top = clearestTop({ x, width, height }, obstaclesFor(holder), highest, lowest);
  Object.assign(notice.style, { left: `${x}px`, top: `${top + MARGIN}px` });
}
