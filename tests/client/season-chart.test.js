import assert from "node:assert/strict";
import { test } from "node:test";
import { axisTicks, chooseLines } from "../../src/chaguan/web/season/chart-scale.js";

test("an axis has a few round ticks, and takes in zero and both ends", () => {
  assert.deepEqual(axisTicks(-12, 31), [-20, -10, 0, 10, 20, 30, 40]);
  assert.deepEqual(axisTicks(0, 0), [0, 1]);
  assert.deepEqual(axisTicks(-3, -1), [-3, -2, -1, 0]);
  for (let high = 1; high < 1e13; high = Math.ceil(high * 1.7)) {
    const ticks = axisTicks(-high / 3, high);
    assert.ok(ticks[0] <= -high / 3 && ticks.at(-1) >= high && ticks.length <= 7, String(high));
    assert.ok(ticks.includes(0) && ticks.every(Number.isInteger));
  }
});

test("a family has a line each, and a crowd has its leaders and whoever is wanted", () => {
  assert.deepEqual(chooseLines([4, 2, 1, 3], [undefined]), [1, 2, 3, 4]);
  const crowd = Array.from({ length: 200 }, (_, place) => 200 - place);
  assert.deepEqual(chooseLines(crowd, [7, 199, 999]), [7, 198, 199, 200]);
});
