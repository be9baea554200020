import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchJson } from "../../src/chaguan/web/api/http.js";
import { readRoomLink, saveMembership } from "../../src/chaguan/web/api/memberships.js";
import { LiveSocket } from "../../src/chaguan/web/api/socket.js";

const REFUSAL = { code: "room.bad-link", values: { room: "chans" } };
const SECRET = "ab".repeat(16);

/** Each test has its own table, since a page remembers which ones are in a room. */
const table = (digit) => `/api/tables/${digit.repeat(32)}`;

const joinWith = (token) => saveMembership({ id: "chans", name: "Chans", role: "member", token });

/** Plays a server that admits only the token "mine", and returns the tokens that it is sent. */
function serve() {
  const sent = [];
  globalThis.fetch = async (_, { headers }) => {
    sent.push(headers.get("Authorization")?.replace("Bearer ", ""));
    return sent.at(-1) === "mine" ? Response.json({}) : Response.json(REFUSAL, { status: 401 });
  };
  return sent;
}

test("a refused call is made again with the room's token, and so are the item's later calls", async () => {
  const sent = serve();
  joinWith("mine");
  await fetchJson(table("1"));
  await fetchJson(`${table("1")}/actions`, { body: {} });
  assert.deepEqual(sent, [undefined, "mine", "mine"]);
});

test("the room's token goes to nothing that has not asked for it", async () => {
  const sent = serve();
  joinWith("mine");
  await fetchJson(table("2"));
  await fetchJson(table("3"), { token: "a seat's" });
  await assert.rejects(fetchJson(table("4"), { token: "dead", isTokenFixed: true }));
  assert.deepEqual(sent.slice(2), ["a seat's", "mine", "dead"]);
});

test("a stranger is refused after one call, and a stopped token after one more", async () => {
  const sent = serve();
  await assert.rejects(fetchJson(table("5")), { code: "room.bad-link" });
  joinWith("stopped");
  await assert.rejects(fetchJson(table("6")), { code: "room.bad-link" });
  assert.deepEqual(sent, [undefined, undefined, "stopped"]);
});

test("a socket tries the room's token, then one that has replaced it, and then gives up", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const gone = [];
  const listener = { onGone: ({ code }) => gone.push(code) };
  new LiveSocket({ path: `${table("7")}/live`, token: null }, listener).connect();
  for (const token of ["first", "renewed", "renewed"]) {
    WebSocket.all.at(-1).open();
    joinWith(token);
    WebSocket.all.at(-1).receive(REFUSAL);
  }
  t.mock.timers.tick(60_000);
  const hellos = WebSocket.all.map(({ sent }) => sent[0].token);
  assert.deepEqual([hellos, gone], [[null, "first", "renewed"], ["room.bad-link"]]);
});

test("a link is read though it is escaped, in capitals or followed by more", () => {
  for (const ending of [`#me=${SECRET}`, `%23me%3D${SECRET}`, `#ME=${SECRET.toUpperCase()}。`]) {
    assert.deepEqual(readRoomLink(`/room/a${ending}`), { kind: "me", secret: SECRET });
  }
  assert.deepEqual(readRoomLink("/room/a#join=abab"), { kind: "join", secret: "" });
  assert.equal(readRoomLink("/room/a#members"), null);
});
