import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf, seasonsOn, timeOn } from "../../src/chaguan/web/room/bring-in/days.js";

const at = (/** @type {string} */ time) => new Date(time).getTime() / 1000;
const SEASONS = [
  { number: 1, started_at: at("2026-03-01T10:00"), ended_at: at("2026-03-08T09:00") },
  { number: 2, started_at: at("2026-03-08T09:00"), ended_at: at("2026-03-15T22:00") },
  { number: 3, started_at: at("2026-03-15T22:00"), ended_at: null },
];

test("a day is in one season, or in both if one was closed on it", () => {
  const days = ["2020-01-01", "2026-03-07", "2026-03-08", "2026-03-09", "2026-03-16"];
  const numbers = days.map((day) => seasonsOn(day, SEASONS).map(({ number }) => number));
  assert.deepEqual(numbers, [[1], [1], [1, 2], [2], [3]]);
});

test("a match counts on its own day, and within the season that was chosen", () => {
  for (const day of ["2020-01-01", "2026-03-08", "2026-03-15", "2026-03-16"]) {
    for (const season of seasonsOn(day, SEASONS)) {
      const time = timeOn(day, season, "2026-04-01");
      assert.equal(dayOf(1000 * time), day);
      assert.equal(SEASONS.findLast((each) => each.started_at <= time) ?? SEASONS[0], season);
    }
  }
});

test("today is left to the server's clock, unless its season has been closed", () => {
  assert.equal(timeOn("2026-03-15", SEASONS[2], "2026-03-15"), null);
  assert.equal(timeOn("2026-03-08", SEASONS[0], "2026-03-08"), SEASONS[0].ended_at - 1);
});
