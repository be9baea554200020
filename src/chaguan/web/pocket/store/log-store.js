// The pocket's logs and receipts, in its database.

import { ENTRIES, RECEIPTS } from "./database.js";

/** @import { Database } from "./database.js" */

/** @typedef {string} Entry Its JSON, unparsed: JavaScript would round the 128 bits of a seed. */
/** @typedef {{key_hash: string, log_id: string}} Receipt */
/** @typedef {{log: string, first: number, entries: Entry[]}} Addition Numbered from `first`. */

/** The store that service/context.py describes as `LogStore`. */
export class LogStore {
  #database;
  #others;

  /**
   * @param {Database} database
   * @param {(log?: string) => void} [onChange] Hears of a log that was changed from elsewhere, or
   *   with no `log` that any may have been.
   */
  constructor(database, onChange) {
    this.#database = database;
    this.#others = new BroadcastChannel(database.name);
    if (onChange) this.#others.onmessage = ({ data }) => onChange(data.log);
  }

  /** Store entries with a receipt: all, or none. @param {Addition} addition @param {Receipt | null} receipt */
  async append(addition, receipt) {
    await this.#database.transact("readwrite", (transaction) => {
      addEntries(transaction, addition);
      if (receipt) transaction.objectStore(RECEIPTS).add(receipt, receipt.key_hash);
    });
    this.announce(addition.log);
  }

  /** Delete a log, if there is one, with its receipts. @param {string} log */
  async delete(log) {
    await this.#database.transact("readwrite", (each) => deleteLogs(each, new Set([log])));
    this.announce(log);
  }

  /** Tell every other Python that a log has changed, or that any may have. @param {string} [log] */
  announce(log) {
    this.#others.postMessage({ log });
  }

  /** @param {string} log @returns {Promise<Entry[]>} */
  async entries(log) {
    return (await this.#database.read(ENTRIES, (store) => store.getAll(keysOf(log)))).flat();
  }

  /** @param {string} log */
  async length(log) {
    return lengthAt(await this.#database.read(ENTRIES, (store) => lastRow(store, log)));
  }

  /** @param {string} keyHash @returns {Promise<Receipt | undefined>} */
  receipt(keyHash) {
    return this.#database.read(RECEIPTS, (store) => store.get(keyHash));
  }

  /** Yield the id and the first entry of every log. @returns {AsyncGenerator<[string, Entry]>} */
  async *firstEntries() {
    let log = "";
    for (;;) {
      const later = IDBKeyRange.lowerBound([log, Number.POSITIVE_INFINITY]);
      const row = await this.#database.read(ENTRIES, (store) => store.openCursor(later));
      if (!row) return;
      [log] = /** @type {[string, number]} */ (row.key);
      yield [log, row.value[0]];
    }
  }
}

/**
 * Add to a log. The transaction aborts if the log is longer, because another tab wrote first, or
 * shorter, because the browser's data was cleared.
 * @param {IDBTransaction} transaction @param {Addition} addition
 */
export function addEntries(transaction, { log, first, entries }) {
  const store = transaction.objectStore(ENTRIES);
  const last = lastRow(store, log);
  last.onsuccess = () => lengthAt(last.result) === first || transaction.abort();
  store.add(entries, [log, first]);
}

/** Delete logs, with their receipts. @param {IDBTransaction} transaction @param {Set<string>} logs */
export function deleteLogs(transaction, logs) {
  for (const log of logs) transaction.objectStore(ENTRIES).delete(keysOf(log));
  const receipts = transaction.objectStore(RECEIPTS);
  const all = receipts.getAll();
  all.onsuccess = () => {
    for (const { key_hash, log_id } of all.result) if (logs.has(log_id)) receipts.delete(key_hash);
  };
}

/** @param {string} log */
function keysOf(log) {
  return IDBKeyRange.bound([log, 0], [log, Number.POSITIVE_INFINITY]);
}

/** @param {IDBObjectStore} store @param {string} log */
function lastRow(store, log) {
  return store.openCursor(keysOf(log), "prev");
}

/** Return a log's length, given its last row. @param {IDBCursorWithValue | null} row */
function lengthAt(row) {
  return row ? /** @type {[string, number]} */ (row.key)[1] + row.value.length : 0;
}
