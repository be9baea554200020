// The table or the file whose record the page shows.

import { fetchJson, isRefusal } from "../api/http.js";
import { keptFile } from "./kept-files.js";
import { upload } from "./open-file.js";

/** @import { Request } from "../api/http.js" */

/** A job may wait behind others. */
const PATIENCE_MS = 30_000;
const BUSY_WAITS_MS = [500, 1000, 2000, 4000, 8000];

export class Source {
  /** @type {Promise<boolean> | undefined} Shared, so that two calls do not both send the file. */
  #sending;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.isFile = id.startsWith("file-");
  }

  /** @param {string} path @param {Request} [request] @returns {Promise<any>} */
  async ask(path, request) {
    const call = () =>
      fetchJson(`/review/${this.id}${path}`, { ...request, patience: PATIENCE_MS });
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

  /** @returns {Promise<boolean>} False if this browser does not have the file either. */
  #sendAgain() {
    const send = async () => {
      const file = await keptFile(this.id);
      return file !== undefined && (await upload(file)) === this.id;
    };
    this.#sending ??= send().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }
}
