import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { callApi } from "../../src/chaguan/web/api/http.js";

const lost = () => Promise.reject(new TypeError("Failed to fetch"));
const proxyPage = (status) => () => new Response("<h1>Bad Gateway</h1>", { status });
const json = (body, status) => () => Response.json(body, { status });
const silence = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", reject));

/** Makes a call to a server that gives these answers in turn, with time running fast. */
async function callAnswered(t, answers, request) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  globalThis.fetch = async (_, options) => answers[sent.push(options) - 1](options);
  const outcome = callApi("/tables", request).then(
    (answer) => ({ answer, sent }),
    ({ code }) => ({ code, sent }),
  );
  while (!(await Promise.race([outcome, setImmediate()]))) t.mock.timers.tick(100);
  return outcome;
}

test("a call with no answer is sent again, with the same body, token and key", async (t) => {
  const request = { body: { game: "mahjong" }, token: "secret", key: "once" };
  const { answer, sent } = await callAnswered(t, [lost, silence, json({ id: "a" })], request);
  assert.deepEqual(answer, { id: "a" });
  const copies = sent.map(({ body, headers }) => [
    body,
    headers.get("Authorization"),
    headers.get("Idempotency-Key"),
  ]);
  assert.deepEqual(copies, Array(3).fill(['{"game":"mahjong"}', "Bearer secret", "once"]));
});

test("the server's refusal is final", async (t) => {
  const { code, sent } = await callAnswered(t, [json({ code: "server.no-table" }, 404)]);
  assert.deepEqual([code, sent.length], ["server.no-table", 1]);
});

test("a proxy's own page is no answer", async (t) => {
  const answers = [proxyPage(502), proxyPage(200), json({ message: "down" }, 503)];
  const { code, sent } = await callAnswered(t, answers);
  assert.deepEqual([code, sent.length], ["page.unreachable", 3]);
});

test("a file that a proxy finds too large is not sent again", async (t) => {
  const { code, sent } = await callAnswered(t, [proxyPage(413)], { file: new ArrayBuffer(9) });
  assert.deepEqual([code, sent.length], ["review.stopped-by-proxy", 1]);
});
