// A room as the server last showed it, and the calls that change it.

import { fetchJson, randomKey } from "../api/http.js";
import { tokenFor, updateMembership } from "../api/memberships.js";
import { LiveSocket } from "../api/socket.js";
import { say } from "../words.js";

/** @import { Refusal, Request } from "../api/http.js" */
/** @import { Member, Room, Status } from "./types.js" */

const FETCH_AGAIN_MS = 3000;

/** Keeps a room up to date. Its socket pushes the `Status`, and the rest is fetched on a change. */
export class LiveRoom {
  /** Why it is not connected, or "". */
  connectionProblem = "";
  #events = new EventTarget();
  #socket;
  /** @type {Status | undefined} The last push, if the room has yet to catch up with it. */
  #ahead;

  /** @param {Room} room @param {(why: Refusal) => void} onGone */
  constructor(room, onGone) {
    this.room = room;
    this.id = room.id;
    this.address = `/club/rooms/${room.id}`;
    this.path = `${this.address}/live`;
    this.#socket = new LiveSocket(this, {
      onPush: (status) => this.#receive(status),
      onDrop: (why) => this.#report(why?.message ?? say("page.reconnecting")),
      onGone,
    });
    this.#socket.connect();
  }

  get token() {
    return tokenFor(this.id);
  }

  /** The member whose token this is. It is undefined for a watcher. */
  get me() {
    return this.room.me === null ? undefined : this.person(this.room.me);
  }

  get isKeeper() {
    return this.me?.role === "keeper";
  }

  /** Everybody who has neither gone nor been merged, with the guests. */
  get present() {
    return this.room.members.filter((member) => !member.has_gone && member.merged_into === null);
  }

  /** Return whom a number stands for, after any merges. @param {number} id @returns {Member} */
  person(id) {
    const member = this.room.members[id - 1];
    return member.merged_into === null ? member : this.person(member.merged_into);
  }

  /**
   * Call the listener after each change, until the dialog closes if one is given.
   * @param {() => void} listener @param {HTMLDialogElement} [dialog]
   */
  watch(listener, dialog) {
    this.#events.addEventListener("change", listener);
    dialog?.addEventListener("close", () => this.#events.removeEventListener("change", listener));
  }

  /** Call one of the room's routes, such as `/links`. @param {string} route @param {Request} [request] */
  call(route, request = {}) {
    return fetchJson(this.address + route, { ...request, token: this.token });
  }

  /**
   * Make a change, and wait until the room shows it. Give the same `key` to send one again.
   * @param {{do: string} & Record<string, unknown>} body
   */
  async change(body, key = randomKey()) {
    const answer = await this.call("/changes", { body, key });
    await this.refresh();
    return answer;
  }

  /** Fetch the room. It never throws: a failure is shown as a lost connection, and tried again. */
  async refresh() {
    try {
      const room = await this.call("");
      if (room.version >= this.room.version || room.version === this.#ahead?.version) {
        this.room = room;
      }
    } catch (error) {
      this.#report(/** @type {Error} */ (error).message);
      setTimeout(() => this.#socket.reconnect(), FETCH_AGAIN_MS);
      return;
    }
    if (this.#ahead?.version === this.room.version) this.room = { ...this.room, ...this.#ahead };
    if (this.#ahead && this.#ahead.version <= this.room.version) this.#ahead = undefined;
    updateMembership(this.id, summaryOf(this.room));
    this.#report("");
  }

  /** A push may name members whom the page does not know yet. @param {Status} status */
  #receive(status) {
    if (status.version === this.room.version) {
      this.room = { ...this.room, ...status };
      this.#report("");
      return;
    }
    this.#ahead = status;
    this.refresh();
  }

  /** @param {string} connectionProblem */
  #report(connectionProblem) {
    this.connectionProblem = connectionProblem;
    this.#events.dispatchEvent(new Event("change"));
  }
}

/** Return what is stored of a room beside its token. @param {Room} room */
export function summaryOf({ id, name, me, members }) {
  const member = me === null ? undefined : members[me - 1];
  const role = /** @type {"keeper" | "member" | "watcher"} */ (member?.role ?? "watcher");
  return { id, name, role, memberName: member?.name, opened: Date.now() };
}
