// A room as the server last showed it, and the calls that change it.

import { fetchJson, randomKey } from "../api/http.js";
import { membershipOf, tokenFor, updateMembership } from "../api/memberships.js";
import { LiveSocket } from "../api/socket.js";
import { say } from "../words.js";
import { presentMembers } from "./names.js";

/** @import { Renewal } from "../api/memberships.js" */
/** @import { Request } from "../api/http.js" */
/** @import { Member, Room, Status } from "./types.js" */

const FETCH_AGAIN_MS = 3000;

/** Keeps a room up to date. Its socket pushes the `Status`, and the rest is fetched on a change. */
export class LiveRoom {
  /** Why it is not connected, or "". */
  connectionProblem = "";
  #events = new EventTarget();
  #socket;
  /** @type {Status | undefined} */
  #pushed;

  /** @param {Room} room @param {() => void} onGone The token has stopped, or the room has gone. */
  constructor(room, onGone) {
    this.room = room;
    this.id = room.id;
    this.token = tokenFor(room.id);
    this.address = `/club/rooms/${room.id}`;
    this.path = `${this.address}/live`;
    this.#socket = new LiveSocket(this, {
      onPush: (status) => this.#receive(status),
      onDrop: (why) => this.#report(why?.message ?? say("page.reconnecting")),
      onGone,
    });
    this.#socket.connect();
  }

  /** The member whose token this is. It is undefined for a watcher. */
  get me() {
    return this.room.me === null ? undefined : this.person(this.room.me);
  }

  get isKeeper() {
    return this.me?.role === "keeper";
  }

  get isOnlyKeeper() {
    return this.isKeeper && this.present.filter(({ role }) => role === "keeper").length === 1;
  }

  get present() {
    return presentMembers(this.room);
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

  /** Call the listeners. A page does so itself when it changes the stored membership. */
  notify() {
    this.#events.dispatchEvent(new Event("change"));
  }

  stop() {
    this.#socket.stop();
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

  /**
   * Leave or delete the room. The socket is stopped first, so that its refusal is not shown.
   * @param {{do: string} & Record<string, unknown>} body @param {string} key
   */
  async changeAndStop(body, key) {
    this.#socket.stop();
    try {
      await this.call("/changes", { body, key });
    } catch (error) {
      this.#socket.connect();
      throw error;
    }
  }

  /** Get a new personal link, and go on with its token. @param {number} member */
  async renewOwnLink(member) {
    const renewal = membershipOf(this.id)?.renewal ?? { member, key: randomKey() };
    updateMembership(this.id, { renewal });
    this.#socket.stop();
    try {
      this.token = await sendRenewal(this.id, this.token, renewal);
    } finally {
      this.#socket.connect();
    }
  }

  /** Fetch the room. It never throws: a failure is shown as a lost connection, and tried again. */
  async refresh() {
    try {
      const room = await this.call("");
      // An answer and a push can overtake each other. A restored database has an older version.
      if (room.version === this.#pushed?.version) this.room = { ...room, ...this.#pushed };
      else if (room.version > this.room.version) this.room = room;
    } catch (error) {
      this.#report(/** @type {Error} */ (error).message);
      setTimeout(() => this.#socket.reconnect(), FETCH_AGAIN_MS);
      return;
    }
    updateMembership(this.id, membershipSummary(this.room));
    this.#report("");
  }

  /** A push may name members whom the page does not know yet. @param {Status} status */
  #receive(status) {
    this.#pushed = status;
    if (status.version === this.room.version) {
      this.room = { ...this.room, ...status };
      this.#report("");
      return;
    }
    this.refresh();
  }

  /** @param {string} connectionProblem */
  #report(connectionProblem) {
    this.connectionProblem = connectionProblem;
    this.notify();
  }
}

/**
 * Ask for a new personal link, and store its token. The request is kept until it is answered, since
 * only a repeat of it can fetch a token that was lost on the way.
 * @param {string} roomId @param {string | null} old @param {Renewal} renewal
 * @returns {Promise<string>}
 */
export async function sendRenewal(roomId, old, { member, key }) {
  const request = { body: { do: "new-link", member }, key, token: old, isTokenFixed: true };
  const { token } = await fetchJson(`/club/rooms/${roomId}/changes`, request);
  updateMembership(roomId, { token, renewal: undefined, isLinkSaved: false });
  return token;
}

/** Return what is stored of a room beside its token. @param {Room} room */
export function membershipSummary({ id, name, me, members }) {
  const member = me === null ? undefined : members[me - 1];
  const role = /** @type {"keeper" | "member" | "watcher"} */ (member?.role ?? "watcher");
  return { id, name, role, memberName: member?.name, opened: Date.now(), isMissing: false };
}
