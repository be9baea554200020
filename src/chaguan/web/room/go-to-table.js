// Opens a table in a room or sits down at one, and goes there.

import { randomKey } from "../api/http.js";
import { sitDown } from "../api/rooms.js";
import { goTo } from "../host.js";
import { pathFromRoom } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { TableRules } from "./types.js" */

/** @param {LiveRoom} live @param {{rules: number} | {table: Partial<TableRules>}} body */
export async function openTableAndGo(live, body, key = randomKey()) {
  const { id } = await live.call("/tables", { body, key });
  goTo(pathFromRoom(live.id, `/t/${id}`));
}

/** @param {LiveRoom} live @param {string} tableId */
export async function sitDownAndGo(live, tableId) {
  await sitDown(live.id, tableId);
  goTo(pathFromRoom(live.id, `/t/${tableId}`));
}
