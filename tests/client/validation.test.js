import assert from "node:assert/strict";
import { test } from "node:test";
import { sayInvalid } from "../../src/chaguan/web/ui/controls.js";

const CASES = [
  [{ badInput: true, valueMissing: true }, {}, "invalid.whole-number"],
  [{ stepMismatch: true }, {}, "invalid.whole-number"],
  [{ valueMissing: true }, {}, "invalid.empty"],
  [{ valueMissing: true }, { type: "radio" }, "invalid.unchosen"],
  [{ rangeOverflow: true }, { min: "0", max: "13" }, "invalid.range"],
  [{ rangeUnderflow: true }, { min: "0" }, "invalid.too-low"],
  [{ rangeOverflow: true }, { max: "13" }, "invalid.too-high"],
  [{ patternMismatch: true }, {}, "invalid.other"],
];

for (const [validity, attributes, words] of CASES) {
  test(`${Object.keys(validity)} is told as ${words}`, () => {
    assert.equal(sayInvalid({ validity, type: "number", min: "", max: "", ...attributes }), words);
  });
}
