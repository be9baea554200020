// The check of a deal's fairness: the hash shown during the deal, against its seed afterwards.
//
// It has a SHA-256 of its own (FIPS 180-4), since a page that came over plain HTTP has no
// `crypto.subtle`.

import { loadSetting, saveSetting } from "../storage.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Table } from "../api/types.js" */

const DEALS_KEPT = 40;

const BLOCK_BYTES = 64;
const ROUNDS = 64;

const PRIMES = firstPrimes(ROUNDS);
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {Map<string, string>} With no storage, these last as long as the page. */
const seenHere = new Map();

/** @returns {[string, string][]} */
function storedHashes() {
  return loadSetting("hashes", []);
}

/** @param {Table} table */
function dealKey({ id, view }) {
  return `${id}:${view?.match.deal}`;
}

/** Return the hash that this browser saw while the deal was in play. @param {Table} table */
function firstSeenHash(table) {
  return seenHere.get(dealKey(table)) ?? new Map(storedHashes()).get(dealKey(table));
}

/** @param {Table} table */
export function rememberHash(table) {
  if (!table.seed_hash || table.seed || firstSeenHash(table)) return;
  seenHere.set(dealKey(table), table.seed_hash);
  saveSetting("hashes", [...storedHashes(), [dealKey(table), table.seed_hash]].slice(-DEALS_KEPT));
}

/** Return the check as a line that unfolds. It is open if it has failed. @param {Table} table */
export function fairnessCheck(table) {
  const { seed } = table;
  // A deal that is tried again has no hash: its player has seen its luck, and may have chosen it.
  if (table.seed_hash === null && !firstSeenHash(table)) {
    return html("p", { class: "fairness" }, say("review.known-luck"));
  }
  const earlier = firstSeenHash(table);
  const hash = earlier ?? table.seed_hash;
  if (!hash) return null;
  const isBroken = hash !== (seed ? sha256(seed) : table.seed_hash);
  let outcome = "sealed";
  if (seed) outcome = earlier ? "kept" : "unseen";
  if (isBroken) outcome = "broken";

  /** @param {string} name @param {string} value */
  const entry = (name, value) => [html("dt", {}, name), html("dd", {}, html("code", {}, value))];
  const entries = entry(say("fair.hash"), hash);
  if (seed) {
    entries.push(...entry(say("fair.seed"), seed));
    entries.push(...entry(say("fair.by-hand"), `printf %s ${seed} | sha256sum`));
  }
  return html(
    "details",
    { class: `fairness ${outcome}`, open: isBroken },
    html("summary", {}, say(`fair.${outcome}`)),
    html("p", {}, say("fair.about"), " ", say(`fair-about.${outcome}`)),
    html("dl", {}, ...entries),
  );
}

/** Return the hash in hex. @param {string} text @returns {string} */
export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  let state = START;
  for (let start = 0; start < message.byteLength; start += BLOCK_BYTES) {
    state = compress(state, schedule(message, start));
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** Append a one, zeros, and the length in bits, to fill whole blocks. @param {Uint8Array} bytes */
function padded(bytes) {
  const blocks = Math.ceil((bytes.length + 9) / BLOCK_BYTES);
  const whole = new Uint8Array(blocks * BLOCK_BYTES);
  whole.set(bytes);
  whole[bytes.length] = 0x80;
  const message = new DataView(whole.buffer);
  message.setUint32(whole.length - 4, 8 * bytes.length);
  return message;
}

/** Stretch a block's 16 words to 64. @param {DataView} message @param {number} start */
function schedule(message, start) {
  const words = Array.from({ length: 16 }, (_, place) => message.getUint32(start + 4 * place));
  for (let place = 16; place < ROUNDS; place++) {
    const early = words[place - 15];
    const late = words[place - 2];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words.push(addWords(words[place - 16], sigma0, words[place - 7], sigma1));
  }
  return words;
}

/** @param {number[]} state @param {number[]} words */
function compress(state, words) {
  let working = state;
  for (const [round, word] of words.entries()) {
    const [a, b, c, d, e, f, g, h] = working;
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const mixed = addWords(h, sum1, choice, ROUND_CONSTANTS[round], word);
    working = [addWords(mixed, sum0, majority), a, b, c, addWords(d, mixed), e, f, g];
  }
  return state.map((word, place) => addWords(word, working[place]));
}

/** Rotate to the right. @param {number} word @param {number} bits */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** Add modulo 2³². @param {number[]} words */
function addWords(...words) {
  return words.reduce((sum, word) => sum + word) >>> 0;
}

/** Return the first 32 bits after the point. @param {number} root */
function fractionBits(root) {
  return Math.floor((root % 1) * 2 ** 32);
}

/** @param {number} count */
function firstPrimes(count) {
  /** @type {number[]} */
  const primes = [];
  for (let number = 2; primes.length < count; number++) {
    if (primes.every((prime) => number % prime)) primes.push(number);
  }
  return primes;
}
