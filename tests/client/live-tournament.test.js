import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { LiveTournament } from "../../src/chaguan/web/tournament/live-tournament.js";

test("a name that is taken off while a tournament is being fetched does not stay", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const fetches = [];
  globalThis.fetch = () => new Promise((resolve) => fetches.push(resolve));
  const live = new LiveTournament("cup", "/cup", { changes: 1, names: ["Mei"] }, assert.fail);
  const answer = async (shown) => {
    fetches.shift()({ ok: true, headers: new Headers(), json: () => shown });
    await setImmediate();
    t.mock.timers.tick(100);
    await setImmediate();
  };

  WebSocket.all[0].receive({ changes: 2, stamp: 1 });
  WebSocket.all[0].receive({ changes: 2, stamp: 2 });
  await answer({ changes: 2, names: ["Mei"] });
  await answer({ changes: 2, names: ["№3"] });
  assert.deepEqual([live.tournament.names, fetches], [["№3"], []]);
});
