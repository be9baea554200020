// The last files that this browser opened. The server keeps one only for a while.

/** @import { PastMatch } from "./types.js" */

/** @typedef {{id: string, name: string, content: ArrayBuffer}} RecordFile */
/** @typedef {Pick<PastMatch, "game" | "options" | "players"> & {deals: number}} Summary */

/**
 * What the list of past matches has of a file. The summary comes when its replay has opened.
 * @typedef {{id: string, name: string, opened: number, summary?: Summary, isStruckOff?: boolean}} Listed
 */

const DATABASE = "chaguan";
const STORE = "files";
const FILES_KEPT = 20;

/** @template Value @param {IDBRequest<Value>} request @returns {Promise<Value>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore(STORE, { keyPath: "id" }).createIndex("opened", "opened");
  };
  return (await answerTo(opening)).transaction(STORE, mode).objectStore(STORE);
}

/** @param {(store: IDBObjectStore) => Promise<void>} change It is stored when this returns. */
async function write(change) {
  try {
    const store = await openStore("readwrite");
    await change(store);
    await new Promise((resolve) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = resolve;
    });
  } catch {
    // With no storage, a file stays open for as long as the server has it.
  }
}

/** @param {RecordFile} file */
export function keepFile(file) {
  return write(async (store) => {
    store.put({ ...file, opened: Date.now() });
    const oldestFirst = await answerTo(store.index("opened").getAllKeys());
    for (const id of oldestFirst.slice(0, -FILES_KEPT)) store.delete(id);
  });
}

/** @param {string} id @param {Pick<Listed, "summary" | "isStruckOff">} changes */
export function updateFile(id, changes) {
  return write(async (store) => {
    const file = await answerTo(store.get(id));
    if (file) store.put({ ...file, ...changes });
  });
}

/** @param {string} id @returns {Promise<RecordFile | undefined>} */
export async function keptFile(id) {
  try {
    return await answerTo((await openStore("readonly")).get(id));
  } catch {
    return undefined;
  }
}

/** @returns {Promise<Listed[]>} */
export async function listedFiles() {
  try {
    const files = await answerTo((await openStore("readonly")).getAll());
    return files.filter((file) => !file.isStruckOff).map(({ content, ...listed }) => listed);
  } catch {
    return [];
  }
}
