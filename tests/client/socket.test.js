import assert from "node:assert/strict";
import { test } from "node:test";
import { LiveSocket, secondsUntil } from "../../src/chaguan/web/api/socket.js";

function connected(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const heard = [];
  const seat = { path: "/api/tables/one/live", token: "secret" };
  const live = new LiveSocket(seat, {
    onPush: (shown, isFirst) => heard.push([shown.id, isFirst]),
    onDrop: (why) => heard.push(why?.code ?? "dropped"),
    onGone: (why) => heard.push(`gone: ${why.code}`),
  });
  live.connect();
  latest().open();
  return { seat, heard, tick: (milliseconds) => t.mock.timers.tick(milliseconds) };
}

const latest = () => WebSocket.all.at(-1);

test("the token goes in the first message, and never in the address", (t) => {
  connected(t);
  assert.equal(latest().url, "ws://teahouse.test/api/tables/one/live");
  assert.deepEqual(latest().sent, [{ token: "secret" }, {}]);
});

test("each socket's first push is marked, and a new socket has the latest token", (t) => {
  const { seat, heard, tick } = connected(t);
  latest().receive({ id: "a" });
  latest().receive({ id: "b" });
  seat.token = "newer";
  latest().drop();
  tick(300);
  latest().open();
  latest().receive({ id: "c" });
  assert.deepEqual(heard, [["a", true], ["b", false], "dropped", ["c", true]]);
  assert.deepEqual(latest().sent[0], { token: "newer" });
});

test("the pause between tries doubles up to three seconds, until a push comes", (t) => {
  const { tick } = connected(t);
  const expectPause = (milliseconds) => {
    const dropped = latest();
    dropped.drop();
    tick(milliseconds - 1);
    assert.equal(latest(), dropped);
    tick(1);
    assert.notEqual(latest(), dropped);
  };
  for (const pause of [300, 600, 1200, 2400, 3000, 3000]) expectPause(pause);
  latest().receive({ id: "a" });
  expectPause(300);
});

test("a socket that stays silent is given up, and is not heard again", (t) => {
  const { heard, tick } = connected(t);
  const silent = latest();
  silent.receive({ now: 0 });
  tick(10_000);
  assert.equal(silent.sent.length, 3);
  tick(7999);
  assert.deepEqual(heard, []);
  tick(1);
  silent.receive({ id: "late" });
  assert.deepEqual(heard, ["dropped"]);
  tick(300);
  assert.notEqual(latest(), silent);
});

test("a socket that answers its heartbeats is kept, and sets the clock", (t) => {
  const { heard, tick } = connected(t);
  for (let beat = 0; beat < 5; beat += 1) {
    latest().receive({ now: 1000 });
    tick(10_000);
  }
  assert.equal(WebSocket.all.length, 1);
  assert.deepEqual(heard, []);
  assert.ok(secondsUntil(2000) <= 1000 && secondsUntil(2000) > 0);
});

test("a device that wakes or finds a network opens a new socket", (t) => {
  connected(t);
  dispatchEvent(new Event("online"));
  document.dispatchEvent(new Event("visibilitychange"));
  dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true }));
  assert.equal(WebSocket.all.length, 4);
  document.hidden = true;
  document.dispatchEvent(new Event("visibilitychange"));
  assert.equal(WebSocket.all.length, 4);
});

test("a refusal that may pass is tried again", (t) => {
  const { heard, tick } = connected(t);
  latest().receive({ code: "server.too-many-sockets" });
  tick(300);
  assert.deepEqual(heard, ["server.too-many-sockets"]);
  assert.equal(WebSocket.all.length, 2);
});

test("a table that is gone is not asked for again", (t) => {
  const { heard, tick } = connected(t);
  latest().receive({ code: "server.no-table" });
  tick(60_000);
  dispatchEvent(new Event("online"));
  assert.deepEqual(heard, ["gone: server.no-table"]);
  assert.equal(WebSocket.all.length, 1);
});
