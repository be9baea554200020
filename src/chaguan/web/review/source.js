// Fetches a record's data from the server, and rebuilds the view at each step of a deal.

import { fetchJson, isRefusal } from "../api/http.js";
import { loadSeat } from "../storage.js";
import { playerNames } from "../ui/player-names.js";
import { storedFile, upload } from "./files.js";

/** @import { Request } from "../api/http.js" */
/** @import { Table, View } from "../api/types.js" */
/** @import { PastMatch, Place, Step } from "./types.js" */

/** A job may wait behind others. */
const TIMEOUT_MS = 30_000;
const BUSY_WAITS_MS = [500, 1000, 2000, 4000, 8000];

/** The table or the file whose record the page shows. */
export class RecordSource {
  /** @type {Promise<boolean> | undefined} Shared, so that two calls do not both send the file. */
  #sending;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.isFile = id.startsWith("file-");
  }

  /**
   * Call a route of this record. Wait out a busy server, and resend a file that it has dropped.
   * @param {string} path @param {Request} [request] @returns {Promise<any>}
   */
  async ask(path, request) {
    // In a room, a device that was handed a seat has only that seat's token.
    const { token } = loadSeat(this.id) ?? {};
    const call = () =>
      fetchJson(`/review/${this.id}${path}`, { ...request, token, patience: TIMEOUT_MS });
    for (const wait of BUSY_WAITS_MS) {
      try {
        return await call();
      } catch (error) {
        if (isRefusal(error, "review.busy")) await new Promise((go) => setTimeout(go, wait));
        else if (!isRefusal(error, "review.no-file") || !(await this.#sendAgain())) throw error;
      }
    }
    return call();
  }

  /**
   * Upload the file again. Return false if this browser does not have it either.
   * @returns {Promise<boolean>}
   */
  #sendAgain() {
    const send = async () => {
      const file = await storedFile(this.id);
      return file !== undefined && (await upload(file)) === this.id;
    };
    this.#sending ??= send().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }
}

/** One deal from one seat, as the views of its steps. */
export class Timeline {
  /** @type {object[]} Each step's view, less its history. */
  #fields = [];

  /** @param {PastMatch} match @param {Place} place @param {Step[]} steps */
  constructor(match, { deal, seat }, steps) {
    this.match = match;
    this.seat = seat;
    this.result = match.results[deal - 1];
    this.steps = steps;
    this.last = steps.length - 1;
    for (const { changes } of steps) this.#fields.push({ ...this.#fields.at(-1), ...changes });
    this.names = playerNames(this.tableAt(0));
    this.hasHands = "open_hands" in this.#fields[0];
  }

  /** @param {number} step */
  viewAt(step) {
    const history = this.steps.slice(0, step + 1).flatMap(({ events }) => events);
    return /** @type {View} */ ({ ...this.#fields[step], history });
  }

  /** Return as much of a table as it takes to draw a step. @param {number} step */
  tableAt(step) {
    const { game, options, players } = this.match;
    const view = this.viewAt(step);
    return /** @type {Table} */ ({ game, options, players, seat: this.seat, view, prompt: null });
  }

  /** Return the seat's last step within that many moves. @param {number} movesMade */
  stepAfter(movesMade) {
    return this.steps.findLastIndex((step) => step.moves_made <= movesMade);
  }
}
