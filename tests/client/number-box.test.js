import assert from "node:assert/strict";
import { test } from "node:test";
import { parseNumber, withOtherSign } from "../../src/chaguan/web/club/number-box.js";
import { mistyped } from "../../src/chaguan/web/sheet/answers.js";

test("a number is read however a keyboard writes it", () => {
  const typed = ["-50", "−50", "–50", "－５０", " -50 ", "+50", "５０", "-0", "", " "];
  assert.deepEqual(typed.map(parseNumber), [-50, -50, -50, -50, -50, 50, 50, 0, null, null]);
});

test("other text is never taken for a number", () => {
  const typed = [
    "abc",
    "5o",
    "-",
    "5-",
    "--5",
    "1e3",
    "0x10",
    "1.5",
    "1,000",
    "1 2",
    "9".repeat(20),
  ];
  assert.deepEqual(typed.map(parseNumber), typed);
});

test("the sign can be changed before or after the digits", () => {
  assert.deepEqual(["", "5", "−5", "-5", "+5"].map(withOtherSign), ["−", "−5", "5", "5", "−5"]);
});

test("a form finds a mistyped score, and takes an empty box for none", () => {
  const fields = [
    { name: "scores", type: "scores", low: -9, high: 9 },
    { name: "faan", type: "number", low: 0, high: 99 },
  ];
  assert.equal(mistyped(fields, { scores: [5, null, -5, 0] }), undefined);
  assert.equal(mistyped(fields, { scores: [5, "x", -5, 0] }).value, "x");
  assert.equal(mistyped(fields, { faan: 100 }).name, "faan");
});
