// The line to a table, sheet or tournament: a socket, opened again if it drops or falls silent.

import { Refusal } from "./http.js";

/**
 * @typedef {object} Listener
 * @property {(shown: any, isFirst: boolean) => void} onPush `isFirst` of its socket.
 * @property {(why?: Refusal) => void} onDrop
 * @property {(why: Refusal) => void} onGone
 */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 8000;
const GONE_FOR_GOOD = [
  "server.no-table",
  "server.bad-token",
  "server.table-damaged",
  "sheet.no-sheet",
  "sheet.bad-key",
  "sheet.damaged",
  "tournament.missing",
];

export class LiveSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  /** Whatever comes next: a heartbeat, the end of the wait for an answer, or another try. */
  #timer = 0;
  #isAwaitingAnswer = false;
  #isWanted = false;

  /** @param {{path: string, token: string | null}} seat @param {Listener} listener */
  constructor(seat, listener) {
    this.seat = seat;
    this.listener = listener;
    // After a sleep or a change of network, a socket can look open and be dead.
    const wake = () => this.#isWanted && this.connect();
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** Open a new socket, with the seat's token as it is now. */
  connect() {
    this.#hangUp();
    this.#isWanted = true;
    const { path, token } = this.seat;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    this.#socket = socket;
    this.#awaitAnswer();
    let isFirst = true;
    socket.onopen = () => {
      socket.send(JSON.stringify({ token }));
      socket.send("{}");
    };
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#isAwaitingAnswer = false;
      this.#after(HEARTBEAT_MS, () => this.ping());
      if (message.code !== undefined) this.#refused(new Refusal(message));
      else if (message.now !== undefined) setClock(message.now);
      else {
        this.#retryMs = FIRST_RETRY_MS;
        this.listener.onPush(message, isFirst);
        isFirst = false;
      }
    };
  }

  /** Ask for a sign of life. */
  ping() {
    if (this.#isAwaitingAnswer || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send("{}");
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#isAwaitingAnswer = true;
    this.#after(PATIENCE_MS, () => this.#drop());
  }

  /** @param {Refusal} why */
  #refused(why) {
    if (!GONE_FOR_GOOD.includes(why.code)) {
      this.#drop(why);
      return;
    }
    this.#hangUp();
    this.#isWanted = false;
    this.listener.onGone(why);
  }

  /** @param {Refusal} [why] */
  #drop(why) {
    this.#hangUp();
    this.#after(this.#retryMs, () => this.connect());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.listener.onDrop(why);
  }

  /** A dead socket can take minutes to close, so nothing more is heard from it. */
  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null });
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {number} milliseconds @param {() => void} then */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}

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
