// Times each tap on a table's page, for taps.py.

const SHORTEST_REPORTED_MS = 16;

window.taps = { shown: [], played: [] };

// Chromium's own figure for a tap: from the finger's lifting until the next frame is on the screen.
const placeOf = new Map();
new PerformanceObserver((list) => {
  for (const { name, startTime, duration } of list.getEntries()) {
    if (name === "click") taps.shown[placeOf.get(startTime)] = duration;
  }
}).observe({ type: "event", durationThreshold: SHORTEST_REPORTED_MS });

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    placeOf.set(timeStamp, taps.shown.length);
    taps.shown.push(SHORTEST_REPORTED_MS);
    if (target.closest(".buttons")) timeTheAnswer(timeStamp);
  },
  { capture: true },
);

/** @param {number} began The task after a frame runs once that frame is painted. */
function timeTheAnswer(began) {
  const bar = document.querySelector(".bar");
  const { prompt } = bar.dataset;
  const watcher = new MutationObserver(() => {
    if (bar.dataset.prompt === prompt) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => taps.played.push(performance.now() - began)));
  });
  watcher.observe(bar, { attributes: true });
}
