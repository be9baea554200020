// A tournament as the server last showed it, and the organiser's calls that change it.

import { fetchJson, isRefusal } from "../api/http.js";
import { LiveSocket } from "../api/socket.js";
import { recordVisit, storedKey } from "../club/visited.js";
import { html } from "../ui/dom.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Tournament } from "./types.js" */

/** @typedef {{token: string | null, isCut: boolean}} Link The key in the page's address. */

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

  /** @param {string} id */
  static async start(id) {
    const path = `/club/tournaments/${id}`;
    return new LiveTournament(id, path, await fetchJson(path));
  }

  /** @param {string} id @param {string} path @param {Tournament} tournament */
  constructor(id, path, tournament) {
    this.id = id;
    this.path = path;
    this.tournament = tournament;
    this.#shown = tournament.changes;
    const socket = new LiveSocket(
      { path: `${path}/live`, token: null },
      {
        onPush: ({ changes }, isFirst) => {
          // The count goes down if the database was restored from a backup.
          if (isFirst && changes < this.#shown) this.#shown = -1;
          this.warning.replaceChildren();
          this.#announced = changes;
          this.#catchUp();
        },
        onDrop: (why) => this.warning.replaceChildren(why?.message ?? say("page.reconnecting")),
        onGone: (why) => this.warning.replaceChildren(why.message),
      },
    );
    socket.connect();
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
    for (const listener of this.#listeners) listener();
  }

  async refresh() {
    this.update(await fetchJson(this.path));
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

/** The calls that need the organiser's key. */
export class Organiser {
  /** @param {LiveTournament} live @param {string} token */
  constructor(live, token) {
    this.live = live;
    this.token = token;
  }

  /** Fetch the tables' keys, by round and table. @returns {Promise<string[][]>} */
  async tableKeys() {
    const { keys } = await fetchJson(`${this.live.path}/keys`, { token: this.token });
    return keys;
  }

  /** @param {object} body */
  async edit(body) {
    const request = { body, token: this.token, patience: SEATING_MS };
    this.live.update(await fetchJson(`${this.live.path}/edits`, request));
  }
}

/**
 * Try the link's key and then the stored one, so that a wrong link does not lose the right key.
 * Return null if neither is the organiser's.
 * @param {LiveTournament} live @param {Link} link
 */
export async function organiserOf(live, link) {
  const { id } = live;
  for (const token of new Set([link.token, storedKey("tournament", id)])) {
    if (!token) continue;
    const organiser = new Organiser(live, token);
    try {
      await organiser.tableKeys();
      recordVisit("tournament", id, { token });
      live.hasPriority = true;
      return organiser;
    } catch (error) {
      if (!isRefusal(error, "tournament.bad-key")) throw error;
      if (token === storedKey("tournament", id)) recordVisit("tournament", id, { token: null });
      showError(error);
    }
  }
  if (link.isCut) showError(say("tournament.cut-key"));
  return null;
}
