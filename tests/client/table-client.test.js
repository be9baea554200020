import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../src/chaguan/web/api/http.js";
import { TableClient } from "../../src/chaguan/web/play/table-client.js";

const asking = (id, due = null) => ({ prompt: { id, due } });
const NOT_ASKING = { prompt: null };

/** A sitting at its first prompt. The test settles each of its requests. */
function seated(table = asking(1)) {
  const sitting = new TableClient("table", "token");
  const requests = [];
  sitting.post = (route, body) =>
    new Promise((resolve, reject) => {
      const refuse = (code) => reject(new Refusal({ code }));
      requests.push({ sent: { route, ...body }, accept: resolve, refuse });
    });
  sitting.receive(table, true);
  return { sitting, requests };
}

test("a prompt is answered once, though the socket has yet to move on", async (t) => {
  const { sitting, requests } = seated();
  sitting.onBehind = t.mock.fn();
  const answering = sitting.answer("pung");
  assert.equal(sitting.openPrompt, undefined);
  requests[0].accept();
  await answering;
  assert.deepEqual(requests[0].sent, { route: "actions", prompt: 1, action: "pung" });
  assert.deepEqual([sitting.openPrompt, sitting.onBehind.mock.callCount()], [undefined, 1]);
  sitting.receive(asking(2), false);
  assert.equal(sitting.openPrompt, 2);
});

test("an answer that was lost with the socket is sent again, just as it was", () => {
  const { sitting, requests } = seated();
  sitting.answer("pung");
  sitting.receive(asking(1), false);
  assert.equal(requests.length, 1);
  sitting.receive(asking(1), true);
  assert.deepEqual(requests[1].sent, requests[0].sent);
  assert.equal(sitting.openPrompt, undefined);
});

test("an answer that arrived is not sent again, and its lost reply is no error", async () => {
  const { sitting, requests } = seated();
  const answering = sitting.answer("pung");
  sitting.receive(NOT_ASKING, true);
  requests[0].refuse("page.unreachable");
  await answering;
  assert.equal(requests.length, 1);
});

test("an answer that never arrived is reported, and can be given again", async () => {
  const { sitting, requests } = seated();
  sitting.choice = "5s";
  const answering = sitting.answer("discard 5s");
  requests[0].refuse("page.unreachable");
  await assert.rejects(answering, { code: "page.unreachable" });
  assert.deepEqual([sitting.openPrompt, sitting.choice], [1, "5s"]);
});

test("a prompt that a new socket still shows is open again, once no answer is on its way", async () => {
  const { sitting, requests } = seated();
  const answering = sitting.answer("pung");
  requests[0].refuse("server.stale-prompt");
  await answering;
  sitting.receive(asking(1), true);
  assert.deepEqual([sitting.openPrompt, requests.length], [1, 1]);
});

test("an answer that the clock beat is called too late", async () => {
  const { sitting, requests } = seated(asking(1, 99));
  const answering = sitting.answer("pung");
  requests[0].refuse("server.stale-prompt");
  await assert.rejects(answering, { code: "page.too-late" });
});

test("a choice outlasts a new socket, but not its prompt", () => {
  const { sitting } = seated();
  sitting.choice = "5s";
  sitting.connected = false;
  assert.equal(sitting.openPrompt, undefined);
  sitting.receive(asking(1), true);
  assert.deepEqual([sitting.openPrompt, sitting.choice], [1, "5s"]);
  sitting.receive(asking(2), false);
  assert.equal(sitting.choice, undefined);
});
