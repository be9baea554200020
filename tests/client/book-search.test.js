import assert from "node:assert/strict";
import { test } from "node:test";
import { find, keywordsOf, placesOf } from "../../src/chaguan/web/book/matching.js";

/** Each passage's kind, and then its words and terms in each language. */
const ROWS = [
  ["text", ["Dashi’s barrier is a gate."], ["大食的關口"], ["大食的关口"]],
  ["text", ["A crowbar has pips."], ["鐵筆"], ["撬棍"]],
  ["text", ["It waits on the bar."], ["它在盤外等候"], ["它在盘外等候"]],
  ["text", ["Hit it to the bar.", "bar"], ["打到盤外", "盤外"], ["打到盘外", "盘外"]],
  ["glossary", ["bar · a place", "bar"], ["盤外 · 地方", "盤外"], ["盘外 · 地方", "盘外"]],
];
const BOOK = Object.fromEntries(
  ["en", "zh-Hant", "zh-Hans"].map((language, column) => [
    language,
    ROWS.map(([kind, ...translations], anchor) => {
      const [words, ...terms] = translations[column];
      return { anchor, kind, words, terms };
    }),
  ]),
);

const search = (language, typed) => find(BOOK, language, keywordsOf(typed, []));
const anchors = (language, typed) => search(language, typed).map(({ anchor }) => anchor);

test("the glossary comes first, then where a term is explained, and a word's start last", () => {
  assert.deepEqual(anchors("en", "bar"), [4, 3, 2, 0]);
});

test("every word must be there, in any order, case or width", () => {
  assert.deepEqual(anchors("en", " ＢＡＲ   waits "), [2]);
  assert.deepEqual(anchors("en", "dashi's gates"), [0]);
  assert.deepEqual(anchors("en", "bar kong"), []);
});

test("what is typed in another language or script is given in the reader's", () => {
  assert.equal(search("zh-Hant", "盘外")[0].words, "盤外 · 地方");
  assert.equal(search("zh-Hans", "bar")[0].words, "盘外 · 地方");
  assert.deepEqual(anchors("en", "關口"), [0]);
});

test("a question is cut down to its keywords, unless nothing would be left", () => {
  const fillers = ["what", "are", "甚麼", "是"];
  assert.deepEqual(keywordsOf("What are pips?", fillers), ["pip"]);
  assert.deepEqual(keywordsOf("甚麼是盤外？", fillers), ["盤外"]);
  assert.deepEqual(keywordsOf("what", fillers), ["what"]);
  assert.deepEqual(keywordsOf("matches pass 13/8", fillers), ["match", "pass", "13/8"]);
});

test("signs and nothing at all find nothing", () => {
  for (const typed of ["", "  ", ".*", "([\\", "🀄"]) assert.deepEqual(anchors("en", typed), []);
});

test("a keyword's place is counted in the text as it is written", () => {
  const text = "🀄 “Café” … ﬁne Kong";
  const marked = placesOf(text, ["kong", "cafe"]).map(({ start, end }) => text.slice(start, end));
  assert.deepEqual(marked, ["Café", "Kong"]);
});
