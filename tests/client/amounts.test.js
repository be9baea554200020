import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { formatAmount, formatSignedAmount, readAmount } from "../../src/chaguan/web/ui/amounts.js";

// tests/core/test_money.py holds the service to the same cases.
const TYPED = JSON.parse(readFileSync(new URL("../core/typed_amounts.json", import.meta.url)));
const HIGHEST = 1_000_000;

test("a typed amount is read as the service reads it", () => {
  for (const [typed, amount] of Object.entries(TYPED.read)) {
    assert.deepEqual(readAmount(typed, HIGHEST), { amount, fault: "" }, typed);
  }
});

test("what the service would refuse is refused with its cause", () => {
  for (const [typed, cause] of Object.entries(TYPED.refused)) {
    assert.equal(readAmount(typed, HIGHEST).fault, `money.invalid.${cause}`, typed);
  }
});

test("an amount is shown with every digit", () => {
  const amounts = ["0", "999", "0.5", "-1234.5", "-123.0125", "90071992547409931234.0001"];
  const shown = ["0", "999", "0.50", "−1,234.50", "−123.0125", "90,071,992,547,409,931,234.0001"];
  assert.deepEqual(amounts.map(formatAmount), shown);
  assert.deepEqual(["0", "0.25", "-3"].map(formatSignedAmount), ["0", "+0.25", "−3"]);
});
