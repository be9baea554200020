import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { LiveRoom } from "../../src/chaguan/web/room/live-room.js";

/** Returns a room that has gained one member with each version. */
function roomAt(version, here = []) {
  const members = Array.from({ length: version }, (_, place) => ({ id: place + 1 }));
  return { id: "chans", me: 1, members, version, here };
}

function follow(t, room) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const fetches = [];
  globalThis.fetch = () => new Promise((resolve) => fetches.push(resolve));
  const live = new LiveRoom(room, assert.fail);
  const answer = async (shown) => {
    fetches.shift()({ ok: true, headers: new Headers(), json: () => shown });
    await setImmediate();
  };
  return { live, answer, push: (status) => WebSocket.all.at(-1).receive(status) };
}

test("a push that names a new member is shown only with that member", async (t) => {
  const { live, answer, push } = follow(t, roomAt(1));
  push({ version: 2, here: [2] });
  assert.deepEqual(live.room, roomAt(1));
  await answer(roomAt(2));
  assert.deepEqual(live.room, roomAt(2, [2]));
});

test("a late answer undoes neither a push nor a newer answer", async (t) => {
  const { live, answer, push } = follow(t, roomAt(2));
  live.refresh();
  live.refresh();
  push({ version: 2, here: [1] });
  await answer(roomAt(2));
  await answer(roomAt(1));
  assert.deepEqual(live.room, roomAt(2, [1]));
});

test("a room that was restored from a backup is shown as it now is", async (t) => {
  const { live, answer, push } = follow(t, roomAt(3));
  push({ version: 2, here: [] });
  await answer(roomAt(2));
  assert.deepEqual(live.room, roomAt(2));
});
