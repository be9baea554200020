import assert from "node:assert/strict";
import { test } from "node:test";
import { ANTICLOCKWISE, seatLayout } from "../../src/chaguan/web/drawing/seating.js";

test("the top player's tiles have capacity on a table of any shape", () => {
  const table = { near: 0, sides: ANTICLOCKWISE, handHeight: 66, stripDepth: 36 };
  for (let width = 320; width <= 1000; width += 20) {
    for (const height of [260, 300, 330, 480]) {
      const { places } = seatLayout({ width, height }, table);
      assert.ok(places[2].strip.width >= 80, `${width} by ${height}`);
    }
  }
});
