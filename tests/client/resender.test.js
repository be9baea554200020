import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Resender } from "../../src/chaguan/web/sheet/resender.js";

/** A resender whose tries fail with these codes in turn, and then succeed. */
function failing(t, ...codes) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const seen = { seconds: 0, tries: [], refusals: [] };
  const send = async () => {
    const code = codes[seen.tries.push(seen.seconds) - 1];
    if (code) throw Object.assign(new Error(code), { code });
  };
  const wait = async (seconds) => {
    for (let passed = 0; passed < seconds; passed++) {
      seen.seconds++;
      t.mock.timers.tick(1000);
      await setImmediate();
    }
  };
  return { resender: new Resender(send, ({ code }) => seen.refusals.push(code)), seen, wait };
}

test("an entry is sent again with no help from the socket, until it gets through", async (t) => {
  const { resender, seen, wait } = failing(t, ...Array(4).fill("page.unreachable"));
  resender.later();
  await wait(120);
  assert.deepEqual(seen.tries, [2, 6, 14, 29, 44]);
  assert.deepEqual(seen.refusals, []);
});

test("a busy server and a full disk are waited out", async (t) => {
  const { resender, seen, wait } = failing(t, "server.too-many-requests", "server.storage-failed");
  resender.later();
  await wait(60);
  assert.deepEqual([seen.tries.length, seen.refusals], [3, []]);
});

test("a refusal is handed over, and ends the tries", async (t) => {
  const { resender, seen, wait } = failing(t, "page.unreachable", "sheet.finished");
  resender.later();
  await wait(60);
  assert.deepEqual([seen.tries.length, seen.refusals], [2, ["sheet.finished"]]);
});

test("the socket's return sends at once, in place of the try that was due", async (t) => {
  const { resender, seen, wait } = failing(t);
  resender.later();
  await wait(1);
  await resender.now();
  await wait(60);
  assert.deepEqual(seen.tries, [1]);
});

test("Save tapped again leaves one try due, and the next entry's wait is short again", async (t) => {
  const { resender, seen, wait } = failing(t);
  resender.later();
  resender.later();
  await wait(20);
  resender.later();
  await wait(20);
  assert.deepEqual(seen.tries, [4, 22]);
});
