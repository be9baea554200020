import assert from "node:assert/strict";
import { test } from "node:test";
import { clearestTop } from "../../src/chaguan/web/ui/notice-placement.js";

const NOTICE = { x: 20, width: 300, height: 50 };
const band = (y, height, weight, x = 0) => ({ x, y, width: 360, height, weight });

test("a notice takes the highest gap that it fits", () => {
  const obstacles = [band(0, 46, 1), band(90, 40, 1), band(300, 100, 1)];
  assert.equal(clearestTop(NOTICE, obstacles, 0, 590), 130);
});

test("what lies beside it is not in its way", () => {
  assert.equal(clearestTop(NOTICE, [band(0, 640, 1, 320)], 0, 590), 0);
});

test("with no gap, it covers what matters least", () => {
  const obstacles = [band(0, 300, 100), band(300, 60, 1), band(360, 280, 100)];
  assert.equal(clearestTop(NOTICE, obstacles, 0, 590), 300);
});

test("it stays in view, even when it is taller than the screen", () => {
  assert.equal(clearestTop(NOTICE, [band(0, 300, 1)], 100, 260), 260);
  assert.equal(clearestTop(NOTICE, [], 0, -10), 0);
});
