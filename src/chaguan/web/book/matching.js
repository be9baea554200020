// Matches what a reader types against the books' passages, and ranks the results.

/**
 * @typedef {object} Passage
 * @property {string} anchor
 * @property {string} heading
 * @property {"glossary" | "heading" | "text"} kind
 * @property {string} words
 * @property {string[]} terms The terms that it explains.
 */

/** @typedef {Record<string, Passage[]>} Book By language. Each has the same passages in order. */

/** Points for a match: within a term, by the kind of passage; and the bonuses below. */
const IN_A_TERM = { glossary: 6, heading: 4, text: 2 };
const WHOLE_TERM = 5;
const WHOLE_WORDS = 8;
const OWN_LANGUAGE = 1;

const TOKEN = /\p{Script=Han}+|[\p{Script=Latin}\d]+(?:['/][a-z\d]+)*/gu;
const HAN = /\p{Script=Han}/u;
const LETTER = /[a-z\d]/;

/** Remove case, accents and full-width forms, but keep the length. @param {string} text */
function folded(text) {
  const plain = text.replace(/[^ -~\u3400-\u9fff]/g, (letter) => letter.normalize("NFKD")[0]);
  return plain.replace(/’/g, "'").toLowerCase();
}

/**
 * Return the words to look for, in the singular, and without those that only make a question.
 * @param {string} typed @param {string[]} fillers Such as "what" and "is".
 */
export function keywordsOf(typed, fillers) {
  const chinese = fillers.filter((filler) => HAN.test(filler));
  const spaced = chinese.reduce((text, filler) => text.replaceAll(filler, " "), folded(typed));
  const meaningful = (spaced.match(TOKEN) ?? []).filter((word) => !fillers.includes(word));
  const words = meaningful.length > 0 ? meaningful : (folded(typed).match(TOKEN) ?? []);
  return words.map(singular);
}

/** Strip a plural roughly; a keyword need only begin a word. @param {string} word */
function singular(word) {
  if (/(ch|sh|ss|x)es$/.test(word)) return word.slice(0, -2);
  return word.replace(/^(.{2,}[^s'])'?s$/, "$1");
}

/**
 * Find where the keywords stand in a text, in order. One in Latin letters must begin a word.
 * @param {string} text @param {string[]} keywords @returns {{start: number, end: number}[]}
 */
export function placesOf(text, keywords) {
  const plain = folded(text);
  const places = keywords.flatMap((keyword) =>
    startsOf(plain, keyword).map((start) => ({ start, end: start + keyword.length })),
  );
  return places.sort((one, other) => one.start - other.start || other.end - one.end);
}

/** @param {string} plain @param {string} keyword */
function startsOf(plain, keyword) {
  const starts = [];
  for (let at = plain.indexOf(keyword); at >= 0; at = plain.indexOf(keyword, at + 1)) {
    if (HAN.test(keyword) || !LETTER.test(plain.charAt(at - 1))) starts.push(at);
  }
  return starts;
}

/** @param {string} text @param {string[]} keywords */
function hasAll(text, keywords) {
  const plain = folded(text);
  return keywords.every((keyword) => startsOf(plain, keyword).length > 0);
}

/**
 * Score a passage; 0 if it lacks a keyword.
 * @param {Passage} passage @param {string[]} keywords @returns {number}
 */
function scoreOf({ kind, words, terms }, keywords) {
  if (!hasAll(words, keywords)) return 0;
  const own = keywordsOf(words, []);
  const areWhole = keywords.every((keyword) => HAN.test(keyword) || own.includes(keyword));
  const matching = terms.filter((term) => hasAll(term, keywords));
  const isWholeTerm = matching.some((term) => keywordsOf(term, []).join() === keywords.join());
  const inTerms = (matching.length > 0 ? IN_A_TERM[kind] : 0) + (isWholeTerm ? WHOLE_TERM : 0);
  return 1 + inTerms + (areWhole ? WHOLE_WORDS : 0);
}

/**
 * Return the passages that have every keyword, the best first. Every translation is searched, so a
 * reader may type in English or in either script; the results are in the reader's language.
 * @param {Book} book @param {string} language @param {string[]} keywords
 */
export function find(book, language, keywords) {
  if (keywords.length === 0) return [];
  const scored = book[language].map((passage, index) => {
    const scores = Object.entries(book).map(([translation, passages]) => {
      const score = scoreOf(passages[index], keywords);
      return score && translation === language ? score + OWN_LANGUAGE : score;
    });
    return { passage, score: Math.max(...scores) };
  });
  const found = scored.filter(({ score }) => score > 0);
  return found.sort((one, other) => other.score - one.score).map(({ passage }) => passage);
}
