// Keeps one answer about a room's results up to date, by fetching it again when the room changes.

import { Refusal, sayFailure } from "../api/http.js";
import { html } from "../ui/dom.js";

/** @import { LiveRoom } from "../room/live-room.js" */

const SHORTEST_PAUSE_MS = 500;
/** A club's phones may share one address, and with it the server's cap on requests. */
const PAUSE_MS_FOR_EACH_HERE = 100;
const RETRY_MS = 3000;

/** @template Answer */
export class LiveAnswer {
  /** @type {Answer | undefined} */
  answer;
  /** It says why the answer could not be fetched, and is otherwise empty. */
  problem = html("p", { class: "problem", role: "status" });
  #live;
  #route;
  #draw;
  /** The state of the room when the answer was last asked for, or "" if that failed. */
  #askedAt = "";
  #drawnVersion = 0;
  #requests = 0;
  #isPausing = false;

  /**
   * @param {LiveRoom} live @param {() => string} route One of the room's, with its query.
   * @param {(answer: Answer) => void} draw
   */
  constructor(live, route, draw) {
    this.#live = live;
    this.#route = route;
    this.#draw = draw;
    live.watch(() => this.#catchUp());
    this.firstTry = this.refresh();
  }

  /** Fetch it now, as when the route has changed. It never throws. */
  async refresh() {
    const request = ++this.#requests;
    this.#askedAt = this.#roomState();
    try {
      const answer = await this.#fetch();
      if (request !== this.#requests) return;
      this.answer = answer;
      this.problem.textContent = "";
      this.redraw();
    } catch (error) {
      if (request !== this.#requests) return;
      this.problem.textContent = sayFailure(error);
      this.#askedAt = "";
      this.#pause(RETRY_MS);
    }
  }

  redraw() {
    this.#drawnVersion = this.#live.room.version;
    if (this.answer !== undefined) this.#draw(this.answer);
  }

  /** An answer that is newer than the page's room may have members whom the page does not know. */
  async #fetch() {
    const live = this.#live;
    const answer = await live.call(this.#route());
    if (answer.version > live.room.version) await live.refresh();
    if (answer.version > live.room.version) throw new Refusal({ code: "page.unreachable" });
    return answer;
  }

  #roomState() {
    return `${this.#live.room.version} ${this.#live.room.results}`;
  }

  #catchUp() {
    const { version, here } = this.#live.room;
    // Names and roles change at once, even if the figures must wait.
    if (version !== this.#drawnVersion) this.redraw();
    if (this.#isPausing || document.hidden || this.#askedAt === this.#roomState()) return;
    this.#pause(Math.max(SHORTEST_PAUSE_MS, PAUSE_MS_FOR_EACH_HERE * here.length));
    this.refresh();
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    if (this.#isPausing) return;
    this.#isPausing = true;
    setTimeout(() => {
      this.#isPausing = false;
      this.#catchUp();
    }, milliseconds);
  }
}
