import assert from "node:assert/strict";
import { test } from "node:test";
import { waitUntilBegun } from "../../src/chaguan/web/play/open-table.js";

for (const code of ["server.no-table", "room.missing", "room.members-only", "room.bad-link"]) {
  test(`a page stops waiting for a rematch that is refused with ${code}`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    globalThis.fetch = async () => Response.json({ code }, { status: 400 });
    assert.equal(await waitUntilBegun("rematch"), null);
  });
}
