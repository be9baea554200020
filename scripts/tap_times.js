// A program taps faster than a person, and a page would ignore that as a double tap. This dates each
// tap and key a second later than the last, so that nothing has to wait.

(() => {
  const PAUSE_MS = 1000;
  const realTime = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  let ahead = 0;

  /** Tests of double taps put in `planned` the times that the next taps or keys are to bear. */
  const tapTimes = { planned: [], current: undefined };
  window.tapTimes = tapTimes;

  function date(press) {
    const isDoubleClick = press.detail > 1 && !press.sourceCapabilities?.firesTouchEvents;
    if (isDoubleClick) return;
    ahead += PAUSE_MS;
    tapTimes.current = tapTimes.planned.shift() ?? performance.now() + ahead;
  }

  for (const type of ["mousedown", "keydown"]) addEventListener(type, date, { capture: true });
  Object.defineProperty(UIEvent.prototype, "timeStamp", {
    get() {
      return tapTimes.current ?? realTime.call(this);
    },
  });
})();
