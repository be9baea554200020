import assert from "node:assert/strict";
import { test } from "node:test";
import { nameParts } from "../../src/chaguan/web/ui/player-names.js";

const cut = (names) => names.map((name) => nameParts(name, names).join("|"));

test("names that begin differently stay whole", () => {
  const names = ["Mei", "Maximiliana Featherstonehaugh", "陳大文", "陳大明", "Mei"];
  assert.deepEqual(cut(names), names);
});

test("a name is cut at the word where it parts from another", () => {
  assert.deepEqual(cut(["Christopher Wong", "Christopher Wang"]), [
    "Christopher |Wong",
    "Christopher |Wang",
  ]);
});

test("it is cut inside a word that is long, or where there are no words", () => {
  assert.deepEqual(cut(["Alexandrina", "Alexandros"]), ["Alexandr|ina", "Alexandr|os"]);
  assert.deepEqual(cut(["九龍塘陳家大哥", "九龍塘陳家二哥"]), [
    "九龍塘陳家|大哥",
    "九龍塘陳家|二哥",
  ]);
});

test("it is cut once for each place where it parts from somebody", () => {
  const names = ["Chan Tai Man", "Chan Tai Ming", "Chan Siu Man", "Chan Siu Ming"];
  assert.deepEqual(cut(names), [
    "Chan |Tai |Man",
    "Chan |Tai |Ming",
    "Chan |Siu |Man",
    "Chan |Siu |Ming",
  ]);
});

test("a name that is the beginning of another keeps its own end", () => {
  assert.deepEqual(cut(["Grandmother Li", "Grandmother Li 2"]), [
    "Grandmother |Li",
    "Grandmother |Li 2",
  ]);
});

test("a letter is never parted from its accent", () => {
  assert.deepEqual(cut(["Bernade\u0301tte", "Bernade\u0300tte"]), [
    "Bernad|e\u0301tte",
    "Bernad|e\u0300tte",
  ]);
});
