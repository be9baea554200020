// Calls to the server.

import { hasWords, say } from "../words.js";

/** @import { Menu } from "./types.js" */

/**
 * @typedef {object} Request
 * @property {object} [body]
 * @property {ArrayBuffer} [file] Sent as it is, in place of a body.
 * @property {string | null} [token]
 * @property {string} [key]
 * @property {number} [patience] In milliseconds, for a call that is known to be slow.
 */

/** How long to wait before each try. */
const TRIES_MS = [0, 300, 1000];
const PATIENCE_MS = 8000;
const TOO_LARGE = 413;

/** As the server has it. A film that was picked by mistake is then not even read. */
const MAX_FILE_MB = 5;

export class Refusal extends Error {
  /** @param {{code: string, values?: Record<string, any>, detail?: string}} body */
  constructor({ code, values, detail }) {
    // A server that was upgraded under an open page may have codes that the page lacks.
    super(hasWords(`error.${code}`) ? say(`error.${code}`, values) : detail);
    this.code = code;
    this.values = values ?? {};
  }
}

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/** @param {unknown} error Why a page could not open. A module that failed has no words of ours. */
export function sayFailure(error) {
  if (error instanceof Refusal) return error.message;
  reportError(error);
  return say("error.page.unreachable");
}

/** @param {string} path Under /api. @param {Request} [request] */
export function callApi(path, request) {
  return fetchJson(`/api${path}`, request);
}

/**
 * Every call is safe to repeat, so one that gets no answer is sent again.
 * @param {string} address @param {Request} [request]
 * @returns {Promise<any>}
 */
export async function fetchJson(address, { body, file, token, key, patience = PATIENCE_MS } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const content = file ?? JSON.stringify(body);
  const request = { method: content ? "POST" : "GET", headers, body: content };

  for (const wait of TRIES_MS) {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    const reply = await fetchOnce(address, request, patience);
    if (reply?.ok) return reply.answer;
    // Whatever else comes back is a proxy's own page, and says nothing of the table.
    if (typeof reply?.answer?.code === "string") throw new Refusal(reply.answer);
  }
  throw new Refusal({ code: "page.unreachable" });
}

/**
 * Null if no JSON came in time.
 * @param {string} address @param {RequestInit} request @param {number} patience
 */
async function fetchOnce(address, request, patience) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  try {
    const response = await fetch(address, { ...request, signal: waiting.signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (response.status === TOO_LARGE && !isJson) {
      return { ok: false, answer: { code: "review.stopped-by-proxy" } };
    }
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** An Idempotency-Key. `crypto.randomUUID` would be missing over plain HTTP. */
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @type {Promise<Menu> | undefined} Shared, so that two taps are answered at one moment. */
let menu;

export function fetchMenu() {
  menu ??= callApi("/games").catch((error) => {
    menu = undefined;
    throw error;
  });
  return menu;
}

/** @param {Blob & {name?: string}} file @param {string} tooLarge That refusal's code. */
export async function readPickedFile(file, tooLarge) {
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Refusal({ code: tooLarge, values: { path: file.name, limit: MAX_FILE_MB } });
  }
  try {
    return await file.arrayBuffer();
  } catch {
    throw new Refusal({ code: "review.unreadable", values: { path: file.name } });
  }
}
