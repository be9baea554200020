// Keeping up with a tournament. Its socket only says that there is news, and the page fetches that.

import { fetchJson } from "../api/http.js";
import { LiveSocket } from "../api/socket.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Tournament } from "./types.js" */

/** The more phones there are in the room, the less often each one asks. */
const PAUSE_MS_A_PLAYER = 25;
const KEEN_PAUSE_MS = 500;
const RETRY_MS = 3000;

export class Following {
  /** For the projector and the organiser, of whom there are few. */
  isKeen = false;
  warning = html("p", { class: "line-down unprinted", role: "status" });
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Counts of changes: the one that is on the page, and the last that the socket told of. */
  #shown;
  #announced = 0;
  #isFetching = false;

  /** @param {string} id */
  static async start(id) {
    const path = `/club/tournaments/${id}`;
    return new Following(id, path, await fetchJson(path));
  }

  /** @param {string} id @param {string} path @param {Tournament} tournament */
  constructor(id, path, tournament) {
    this.id = id;
    this.path = path;
    this.tournament = tournament;
    this.#shown = tournament.changes;
    const line = new LiveSocket(
      { path: `${path}/live`, token: null },
      {
        onPush: ({ changes }, isFirst) => {
          // A database that was restored from a backup has gone back.
          if (isFirst && changes < this.#shown) this.#shown = -1;
          this.warning.replaceChildren();
          this.#announced = changes;
          this.#catchUp();
        },
        onDrop: (why) => this.warning.replaceChildren(why?.message ?? say("page.reconnecting")),
        onGone: (why) => this.warning.replaceChildren(why.message),
      },
    );
    line.connect();
  }

  /** @param {() => void} listener It is called now, and after each change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Tournament} tournament Answers can come out of order. */
  take(tournament) {
    if (tournament.changes <= this.#shown) return;
    this.#shown = tournament.changes;
    this.tournament = tournament;
    for (const listener of this.#listeners) listener();
  }

  async refresh() {
    this.take(await fetchJson(this.path));
  }

  /** A page that is out of sight waits. Its line opens again when it is seen, and so calls this. */
  async #catchUp() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.#shown < this.#announced && !document.hidden) {
      const usual = PAUSE_MS_A_PLAYER * this.tournament.names.length;
      const pause = await this.refresh().then(
        () => (this.isKeen ? KEEN_PAUSE_MS : usual),
        () => RETRY_MS,
      );
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.#isFetching = false;
  }
}
