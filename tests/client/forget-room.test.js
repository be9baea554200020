import assert from "node:assert/strict";
import { test } from "node:test";
import { saveMembership } from "../../src/chaguan/web/api/memberships.js";
import { rememberPlayers } from "../../src/chaguan/web/club/member-chips.js";
import { recordVisit } from "../../src/chaguan/web/club/visited.js";
import { forgetRoom, joinRequestSetting } from "../../src/chaguan/web/room/forget.js";
import { storeDraft } from "../../src/chaguan/web/sheet/stored-drafts.js";
import { saveSeat, saveSetting } from "../../src/chaguan/web/storage.js";

function visit(id) {
  saveMembership({ id, name: id, role: "member", token: `token-${id}` });
  saveSetting(joinRequestSetting(id), { key: `key-${id}`, invite: `invite-${id}`, name: "Gran" });
  rememberPlayers({ id, members: [] }, []);
  recordVisit("sheet", `sheet${id}`, { roomId: id, opened: 1 });
  storeDraft(`sheet${id}`, { roomId: id, players: ["Gran"] });
  saveSeat({ id: `table-${id}`, token: "", room: { id } });
}

test("a room that is forgotten leaves nothing behind, and takes nothing of another's", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  visit("wongs");
  const before = { ...localStorage };
  visit("chans");
  forgetRoom("chans");
  assert.deepEqual({ ...localStorage }, before);
});
