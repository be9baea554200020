// Times each click on a table's page, for taps.py.

window.taps = { shown: [], played: [] };

/** @param {number} began @param {number[]} times The task after a frame runs once it is painted. */
function noteNextFrame(began, times) {
  requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - began)));
}

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    noteNextFrame(timeStamp, taps.shown);
    if (!target.closest(".buttons")) return;
    const bar = document.querySelector(".bar");
    const { prompt } = bar.dataset;
    const watcher = new MutationObserver(() => {
      if (bar.dataset.prompt === prompt) return;
      watcher.disconnect();
      noteNextFrame(timeStamp, taps.played);
    });
    watcher.observe(bar, { attributes: true });
  },
  { capture: true },
);
