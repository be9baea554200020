import assert from "node:assert/strict";
import { test } from "node:test";
import {
  isRotationUnchosen,
  queuedAt,
  reseatAnswers,
  seatedAs,
  turnsAt,
  withPlayerAt,
} from "../../src/chaguan/web/sheet/seating.js";

const TURNS = { seating: [0, 1, 2, 3], waiting: [4, 5], rotation: "each-deal" };

test("seated players change places, and one who gets up joins the end of the queue", () => {
  assert.deepEqual(withPlayerAt(TURNS.seating, 0, 2), [2, 1, 0, 3]);
  const { seating, waiting } = seatedAs(TURNS, withPlayerAt(TURNS.seating, 1, 4));
  assert.deepEqual({ seating, waiting }, { seating: [0, 4, 2, 3], waiting: [5, 1] });
});

test("a player moves up the queue, or leaves it", () => {
  assert.deepEqual(queuedAt([4, 5, 6], 6, 0), [6, 4, 5]);
  assert.deepEqual(queuedAt([4, 5, 6], 5, null), [4, 6]);
});

test("a line put before a change of seats has the seats from before it", () => {
  const change = { ...TURNS, seating: [0, 1, 2, 4], waiting: [5, 3], seating_before: [0, 1, 2, 3] };
  const sheet = { lines: [{ ...change, id: 7, is_struck: false, entry: { kind: "seating" } }] };
  assert.deepEqual(turnsAt(sheet, { before: 7 }).seating, [0, 1, 2, 3]);
  assert.deepEqual(turnsAt(sheet, { line: 7 }).seating, [0, 1, 2, 4]);
});

test("answers stay with their players, and one about somebody who got up is asked again", () => {
  const seats = ["winner", "fed_by", "liable"].map((name) => ({ name, type: "seat" }));
  const entry = { winner: 0, fed_by: 3, liable: null, won: [5, 2, 0, 1] };
  reseatAnswers([...seats, { name: "won", type: "counts" }], entry, TURNS.seating, [1, 0, 2, 4]);
  assert.deepEqual(entry, {
    winner: 1,
    fed_by: undefined,
    liable: null,
    won: [2, 5, 0, null],
    seating: [1, 0, 2, 4],
  });
});

test("a sheet asks how turns are taken once somebody waits, and only until it is told", () => {
  const change = (waiting) => ({ entry: { kind: "seating", waiting }, is_struck: false });
  const asks = (waiting, ...lines) => isRotationUnchosen({ lines, waiting, rotation: "by-hand" });
  assert.equal(asks([]), false);
  assert.equal(asks([4]), true);
  assert.equal(asks([4], change([4])), false);
  assert.equal(asks([4], { ...change([4]), is_struck: true }), true);
  assert.equal(asks([4], change([]), change([4])), true);
  assert.equal(asks([4], change([]), change([4]), change([4])), false);
});
