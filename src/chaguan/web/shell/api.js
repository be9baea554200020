// Calls to the server.

import { keepSeat } from "./memory.js";
import { say } from "./words.js";

/** @import { Table } from "./types.js" */

const RETRY_MS = [300, 1000, 2000];
const LONGEST_RECONNECT_MS = 3000;
const GONE_FOR_GOOD = ["server.no-table", "server.bad-token", "server.table-damaged"];

export class Refusal extends Error {
  /** @param {{code: string, values?: Record<string, any>}} body */
  constructor({ code, values }) {
    super(say(`error.${code}`, values));
    this.code = code;
  }
}

/**
 * Every call here is safe to repeat, so one that gets no answer is sent again.
 * @param {string} path
 * @param {{body?: object, token?: string | null, key?: string}} [request]
 * @returns {Promise<any>}
 */
export async function call(path, { body, token, key } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };

  for (const wait of RETRY_MS) {
    try {
      const response = await fetch(`/api${path}`, request);
      const answer = await response.json();
      if (response.ok) return answer;
      throw new Refusal(answer);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  throw new Refusal({ code: "page.unreachable" });
}

/**
 * Open a table and go to it.
 * @param {{game: string, options: object, seats?: string[], name?: string | null, pace?: string}} body
 */
export async function openTable(body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const { id, token } = await call("/tables", { body, key });
  try {
    keepSeat({ id, token, game: body.game, opened: Date.now() });
  } catch {
    throw new Refusal({ code: "page.no-storage" });
  }
  location.assign(`/t/${id}`);
}

/**
 * Follow a table for as long as the page is open, connecting again whenever the line drops.
 * @param {string} id
 * @param {string | null} token
 * @param {{onTable: (table: Table) => void, onDrop: () => void, onGone: (why: Refusal) => void}} to
 */
export function follow(id, token, to) {
  let wait = RETRY_MS[0];
  let gone = false;

  const connect = () => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}/live`);
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.code === undefined) {
        wait = RETRY_MS[0];
        to.onTable(message);
      } else if (GONE_FOR_GOOD.includes(message.code)) {
        gone = true;
        to.onGone(new Refusal(message));
      }
    };
    socket.onclose = () => {
      if (gone) return;
      to.onDrop();
      setTimeout(connect, wait);
      wait = Math.min(2 * wait, LONGEST_RECONNECT_MS);
    };
  };
  connect();
}
