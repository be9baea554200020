// SHA-256, as FIPS 180-4 gives it. A page that came over plain HTTP has no `crypto.subtle`.

const BLOCK_BYTES = 64;
const ROUNDS = 64;

const PRIMES = firstPrimes(ROUNDS);
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {string} text @returns {string} In hex. */
export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  let state = START;
  for (let start = 0; start < message.byteLength; start += BLOCK_BYTES) {
    state = compress(state, schedule(message, start));
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** @param {Uint8Array} bytes Then a one, zeros, and the length in bits, to fill whole blocks. */
function padded(bytes) {
  const blocks = Math.ceil((bytes.length + 9) / BLOCK_BYTES);
  const whole = new Uint8Array(blocks * BLOCK_BYTES);
  whole.set(bytes);
  whole[bytes.length] = 0x80;
  const message = new DataView(whole.buffer);
  message.setUint32(whole.length - 4, 8 * bytes.length);
  return message;
}

/** @param {DataView} message @param {number} start A block's 16 words, stretched to 64. */
function schedule(message, start) {
  const words = Array.from({ length: 16 }, (_, place) => message.getUint32(start + 4 * place));
  for (let place = 16; place < ROUNDS; place++) {
    const early = words[place - 15];
    const late = words[place - 2];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words.push(add(words[place - 16], sigma0, words[place - 7], sigma1));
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
    const mixed = add(h, sum1, choice, ROUND_CONSTANTS[round], word);
    working = [add(mixed, sum0, majority), a, b, c, add(d, mixed), e, f, g];
  }
  return state.map((word, place) => add(word, working[place]));
}

/** @param {number} word @param {number} bits To the right. */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** @param {number[]} words Modulo 2³². */
function add(...words) {
  return words.reduce((sum, word) => sum + word) >>> 0;
}

/** @param {number} root The first 32 bits after its point. */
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
