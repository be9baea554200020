// The server's time. A phone's own clock can be minutes out.

/** @type {number | undefined} */
let offset;

/** @param {number} now What the server has just said, in Unix seconds. */
export function setClock(now) {
  offset = now - Date.now() / 1000;
}

/** @param {number} moment In Unix seconds. Undefined until the server has told the time. */
export function secondsUntil(moment) {
  return offset === undefined ? undefined : moment - offset - Date.now() / 1000;
}
