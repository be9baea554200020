// A tournament as the server last showed it.

import { fetchJson } from "../api/http.js";
import { LiveSocket } from "../api/socket.js";
import { isWithdrawal } from "../club/keys.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Refusal } from "../api/http.js" */
/** @import { Tournament } from "./types.js" */

/** @typedef {(why: Refusal, shown: Tournament) => void} OnGone */
/** @typedef {{changes: number, stamp?: number, player?: number | null}} Push */

/** The more phones there are in the room, the less often each one asks. */
const PAUSE_MS_A_PLAYER = 25;
const PRIORITY_PAUSE_MS = 500;
const RETRY_MS = 3000;
/** Seating a large tournament takes seconds, and may have to wait for another. */
export const SEATING_MS = 60_000;

/** Keeps a tournament up to date. Its socket only announces changes, and this fetches them. */
export class LiveTournament {
  /** Whether to fetch changes sooner. It is for the projector and the organiser, who are few. */
  hasPriority = false;
  warning = html("p", { class: "connection-warning unprinted", role: "status" });
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Counts of changes: the one that is on the page, and the last that the socket told of. */
  #shown;
  #announced = 0;
  #isFetching = false;
  /** @type {number | undefined} In a room, it changes with the names and with who may do what. */
  #stamp;
  /** @type {number | null} In a room, the player that this browser's member is. */
  ownPlayer = null;
  /** @type {(why: Refusal) => void} */
  onWithdrawn = () => {};

  /** @param {string} id @param {OnGone} onGone */
  static async start(id, onGone) {
    const path = `/club/tournaments/${id}`;
    return new LiveTournament(id, path, await fetchJson(path), onGone);
  }

  /** @param {string} id @param {string} path @param {Tournament} tournament @param {OnGone} onGone */
  constructor(id, path, tournament, onGone) {
    this.id = id;
    this.path = path;
    this.tournament = tournament;
    this.#shown = tournament.changes;
    this.socket = new LiveSocket(
      { path: `${path}/live`, token: null },
      {
        onPush: (push, isFirst) => this.#onPush(push, isFirst),
        onDrop: (why) => this.warning.replaceChildren(why?.message ?? say("page.reconnecting")),
        onGone: (why) => {
          if (isWithdrawal(why)) return this.onWithdrawn(why);
          this.#listeners = [];
          this.#announced = -1;
          this.warning.replaceChildren();
          onGone(why, this.tournament);
        },
      },
    );
    this.socket.connect();
  }

  /** @param {Push} push @param {boolean} isFirst */
  #onPush({ changes, stamp, player = null }, isFirst) {
    // The count goes down if the database was restored from a backup.
    if (isFirst && changes < this.#shown) this.#shown = -1;
    if (this.#stamp !== undefined && stamp !== this.#stamp) this.#shown = -1;
    this.#stamp = stamp;
    this.warning.replaceChildren();
    this.#announced = changes;
    if (player !== this.ownPlayer) {
      this.ownPlayer = player;
      this.redraw();
    }
    this.#catchUp();
  }

  /** Follow with an organiser's key, so as to hear if it is withdrawn. @param {string | null} token */
  followWith(token) {
    this.socket.seat.token = token;
    this.socket.connect();
  }

  redraw() {
    for (const listener of this.#listeners) listener();
  }

  /** Call the listener now, and after each change. @param {() => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Adopt an answer, unless a newer one came first. @param {Tournament} tournament */
  update(tournament) {
    if (tournament.changes <= this.#shown) return;
    this.#shown = tournament.changes;
    this.tournament = tournament;
    this.redraw();
  }

  async refresh() {
    const stamp = this.#stamp;
    this.update(await fetchJson(this.path));
    // The answer may be from before a name or a role changed, which its `changes` cannot tell.
    if (stamp !== undefined && stamp !== this.#stamp) this.#shown = -1;
  }

  /** Fetch until up to date. A hidden page waits: its socket reconnects when it is seen again. */
  async #catchUp() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.#shown < this.#announced && !document.hidden) {
      const usual = PAUSE_MS_A_PLAYER * this.tournament.names.length;
      const pause = await this.refresh().then(
        () => (this.hasPriority ? PRIORITY_PAUSE_MS : usual),
        () => RETRY_MS,
      );
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.#isFetching = false;
  }
}
