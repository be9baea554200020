// The worker in which Python runs. It passes the shell's messages to `Inbox` in pocket/browser.py,
// and lends that the store.

import { codeOf, Failure } from "../failure.js";
import { Database } from "../store/database.js";
import { LogStore } from "../store/log-store.js";
import { startInterpreter } from "./interpreter.js";
import { Packs } from "./packs.js";

/** @import { Interpreter } from "./interpreter.js" */
/** @import { FromWorker, Release, ToWorker } from "../types.js" */

/** @type {Promise<any>} The `Inbox`. Messages wait for it in the order of their coming. */
let started;

/** @param {FromWorker} message */
function send(message) {
  postMessage(message);
}

/** @param {unknown} error */
function fail(error) {
  send({ type: "status", status: { stage: "stopped", failure: codeOf(error) } });
}

/** Give Python a value, or the code of a failure, as JSON. @param {Promise<unknown>} work */
async function outcomeOf(work) {
  try {
    return JSON.stringify({ value: await work });
  } catch (error) {
    return JSON.stringify({ code: codeOf(error) });
  }
}

/** Return the `Worker` of pocket/browser.py. @param {Interpreter} python @param {LogStore} store */
function lentFunctions(python, store) {
  return {
    /** @param {string} log @param {number} first @param {string} entries @param {string} receipt */
    append: (log, first, entries, receipt) =>
      outcomeOf(store.append({ log, first, entries: JSON.parse(entries) }, JSON.parse(receipt))),
    /** @param {string} log */
    entries: (log) => outcomeOf(store.entries(log)),
    /** @param {string} log */
    length: (log) => outcomeOf(store.length(log)),
    /** @param {string} keyHash */
    receipt: (keyHash) => outcomeOf(store.receipt(keyHash)),
    /** @param {string} log */
    delete: (log) => outcomeOf(store.delete(log)),
    /** @param {string} pack */
    unpack: (pack) => outcomeOf(python.unpack(pack)),
    interrupt: python.interrupt,
    /** @param {string} job */
    announce_job: (job) => send({ type: "job", job: JSON.parse(job) }),
    crash: () => fail(new Failure("pocket.failed")),
    /** @param {number} id @param {string} message */
    push: (id, message) => send({ type: "push", id, message }),
    /** @param {number} id @param {boolean} ok @param {any} bytes @param {string} [name] */
    reply: (id, ok, bytes, name) =>
      send({ type: "reply", id, reply: { ok, content: bytes.toJs(), name } }),
  };
}

/** @param {string} root @param {Release} release */
async function start(root, release) {
  /** @param {number} received @param {number} total */
  const onProgress = (received, total) => {
    const untilReady = received < total ? "downloading" : "starting";
    send({ type: "status", status: { stage: isReady ? "ready" : untilReady, received, total } });
  };
  let isReady = false;
  const python = await startInterpreter(root + release.files, new Packs(root, release, onProgress));
  const store = new LogStore(new Database(root), (log) => inbox.changed(log));
  const inbox = python.import("chaguan.pocket.browser").Inbox(lentFunctions(python, store));
  isReady = true;
  send({ type: "status", status: { stage: "ready" } });
  return inbox;
}

/** @param {any} inbox @param {ToWorker} message */
function deliver(inbox, message) {
  if (message.type === "request") {
    const { content, ...fields } = message.request;
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    inbox.request(message.id, JSON.stringify(fields), bytes);
  } else if (message.type === "follow") {
    inbox.follow(message.id, message.address, message.token ?? undefined);
  } else if (message.type === "unfollow") {
    inbox.unfollow(message.id);
  } else if (message.type === "catch-up") {
    inbox.changed();
  } else if (message.type === "ping") {
    send({ type: "pong" });
  }
}

// An error that Pyodide cannot survive may come this way, of which the shell would hear nothing.
addEventListener("unhandledrejection", ({ reason }) => reason?.pyodide_fatal_error && fail(reason));

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "start") started = start(data.root, data.release);
  started.then((inbox) => deliver(inbox, data)).catch(fail);
});
