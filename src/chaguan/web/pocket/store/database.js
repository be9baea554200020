// The pocket's IndexedDB database, which all the tabs of one site share.
//
// entries    arrays of a log's entries as JSON text, by [LOG, NUMBER OF THE FIRST]
// receipts   what a request to open a log was given, by the hash of its key
// items      a copy of the site's part of localStorage (storage-mirror.js)
// files      the records that were opened from files (../../review/files.js)

import { Failure } from "../failure.js";

export const ENTRIES = "entries";
export const RECEIPTS = "receipts";
export const ITEMS = "items";
export const FILES = "files";

/** Raise it whenever an older release could not read what is stored. Its tabs then say so. */
const SCHEMA_VERSION = 2;

/** A tab that froze in mid-transaction holds up all the others, and Safari may never answer. */
const PATIENCE_SECONDS = 20;

/** @type {Record<string, string>} The refusal for each of IndexedDB's errors that has its own. */
const CODES = {
  ConstraintError: "pocket.changed-elsewhere",
  QuotaExceededError: "pocket.store-full",
  VersionError: "pocket.store-newer",
};

/** A connection that opens when it is needed, and again after the browser has closed it. */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /** @param {string} root */
  constructor(root) {
    /** It also names the channel between the site's tabs. */
    this.name = `chaguan:${new URL(root).pathname}`;
  }

  /**
   * Run a transaction, and once it is on disk return what `work` returned. Each covers every store,
   * so that they take effect in the order of their making, in whichever tab or thread.
   * @template Result @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Result} work It may abort, if the data has changed.
   * @param {number} [patience] After how many seconds to give up, unless the commit has begun.
   * @returns {Promise<Result>}
   */
  async transact(mode, work, patience = PATIENCE_SECONDS) {
    const { signal, cancel } = timeOut(patience);
    const attempt = () => this.#attempt(mode, work, signal);
    try {
      // iOS drops the connection of a page that it suspends, and says so only at the next use.
      return await attempt().catch((error) => (codeFor(error) ? Promise.reject(error) : attempt()));
    } catch (error) {
      throw new Failure(codeFor(error) ?? "pocket.store-forbidden", error);
    } finally {
      cancel();
    }
  }

  /**
   * Make one request of one store, and return its result.
   * @template Result @param {string} name @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
   */
  async read(name, ask) {
    return (await this.transact("readonly", (each) => ask(each.objectStore(name)))).result;
  }

  /** Return the store of files, in a transaction of the caller's. @param {IDBTransactionMode} mode */
  async openFiles(mode) {
    // This replaces a connection that was dropped.
    await this.read(FILES, (store) => store.count());
    return (await this.#connect()).transaction(FILES, mode).objectStore(FILES);
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    this.#connection ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.name, SCHEMA_VERSION);
      opening.onupgradeneeded = ({ oldVersion }) => {
        // The versions differ in what a log may hold, and have the same stores.
        if (oldVersion === 0) createStores(opening.result);
      };
      opening.onsuccess = () => {
        opening.result.onversionchange = () => this.#close();
        opening.result.onclose = () => this.#close();
        resolve(opening.result);
      };
      opening.onerror = () => reject(opening.error);
    });
    this.#connection.catch(() => this.#close());
    return this.#connection;
  }

  /**
   * @template Result @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Result} work @param {AbortSignal} signal
   */
  async #attempt(mode, work, signal) {
    try {
      /** @type {IDBDatabase} */
      const connection = await new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.onabort = () => reject(signal.reason);
        this.#connect().then(resolve, reject);
      });
      const stores = [ENTRIES, RECEIPTS, ITEMS, FILES];
      const transaction = connection.transaction(stores, mode, { durability: "strict" });
      return await completed(transaction, work, signal);
    } catch (error) {
      if (signal.aborted || !codeFor(error)) this.#close();
      throw error;
    }
  }

  #close() {
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = undefined;
  }
}

/** @param {IDBDatabase} connection */
function createStores(connection) {
  for (const name of [ENTRIES, RECEIPTS, ITEMS]) connection.createObjectStore(name);
  connection.createObjectStore(FILES, { keyPath: "id" }).createIndex("opened", "opened");
}

/** Return the code of an error whose cause is known. @param {unknown} error */
function codeFor(error) {
  if (error instanceof Failure) return error.code;
  return error instanceof DOMException ? CODES[error.name] : undefined;
}

/**
 * Return a signal that aborts after so many seconds. It counts ticks, so that time for which the
 * tab was frozen, or Python was thinking, is not held against the store.
 * @param {number} seconds
 */
function timeOut(seconds) {
  const aborter = new AbortController();
  let left = seconds;
  const timer = setInterval(() => {
    if (--left === 0) aborter.abort(new Failure("pocket.store-busy"));
  }, 1000);
  return { signal: aborter.signal, cancel: () => clearInterval(timer) };
}

/**
 * @template Result @param {IDBTransaction} transaction
 * @param {(transaction: IDBTransaction) => Result} work @param {AbortSignal} signal
 * @returns {Promise<Result>}
 */
function completed(transaction, work, signal) {
  return new Promise((resolve, reject) => {
    /** @param {unknown} reason */
    const abort = (reason) => {
      try {
        transaction.abort();
        reject(reason);
      } catch {
        // It is too late to abort, so its own outcome stands.
      }
    };
    signal.onabort = () => abort(signal.reason);
    // One that its own `work` has aborted has no error.
    transaction.onabort = () =>
      reject(transaction.error ?? new Failure("pocket.changed-elsewhere"));
    try {
      const result = work(transaction);
      transaction.oncomplete = () => resolve(result);
    } catch (error) {
      abort(error);
    }
  });
}
