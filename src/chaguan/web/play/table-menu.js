// The part of the settings that is about the table itself: handing over an absent player's seat,
// the way back to its room, putting it away and deleting it.

import { putAway } from "../api/rooms.js";
import { goTo, pocket } from "../host.js";
import { backToRoom, roomPath } from "../room/links.js";
import { askToConfirm } from "../ui/confirm.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { closeDialogs, openDialog, showError } from "../ui/overlays.js";
import { isAmongFriends, playerNames } from "../ui/player-names.js";
import { say } from "../words.js";
import { deleteTable } from "./delete-table.js";
import { absentSeats, seatsToHandOver } from "./hand-overs.js";
import { openLink } from "./links.js";

/** @import { Table, TableRoom } from "../api/types.js" */
/** @import { TableClient } from "./table-client.js" */

/** Return the button that hands over a seat, at a table where one could be. @param {TableClient} client */
export function handOverButton(client) {
  const { table } = client;
  if (pocket || table?.status !== "playing" || table.seat === null || table.isShared) return false;
  const onTap = () => client.table && chooseSeat(client, client.table);
  const button = buttonFor({ text: say("hand-over.open"), symbol: "people", onTap });
  return isAmongFriends(table.players) && button;
}

/** Return the row of buttons about the table as a whole, if there are any. @param {Table} table */
export function tableButtons(table) {
  const { room, seat, host, isShared } = table;
  const mayDelete = room ? room.may_delete : isShared || seat === host;
  const onPutAway = () => room && putAwayAndLeave(table, room).catch(showError);
  const onDelete = () => deleteAndLeave(table).catch(showError);
  const buttons = [
    room && backToRoom(room),
    room?.may_put_away && buttonFor({ text: say("table-menu.put-away"), onTap: onPutAway }),
    mayDelete && buttonFor({ text: say("table-menu.delete"), onTap: onDelete }),
  ];
  return buttons.some(Boolean) && html("div", { class: "table-links" }, ...buttons);
}

/** Offer the seats that this player may hand over, or say why there are none. @param {TableClient} client @param {Table} table */
export function chooseSeat(client, table) {
  const { host } = table;
  const names = playerNames({ ...table, seat: null });
  const buttons = seatsToHandOver(table).map((seat) => {
    const onTap = () => showLink(client, seat, names).catch(showError);
    return buttonFor({ text: say("hand-over.seat-of", { seat }, names), kind: "primary", onTap });
  });
  const whyNone = absentSeats(table).length ? "hand-over.ask-the-host" : "hand-over.nobody-away";
  openDialog("hand-over", say("hand-over.open"), [
    html("p", {}, say("hand-over.about")),
    buttons.length
      ? html("div", { class: "table-links" }, ...buttons)
      : html("p", { class: "problem" }, say(whyNone, { host }, names)),
  ]);
}

/** @param {TableClient} client @param {number} seat @param {string[]} names */
async function showLink(client, seat, names) {
  const { invite } = await client.call("hand-over", { seat });
  closeDialogs();
  const about = html("p", {}, say("hand-over.link-about", { seat }, names));
  await openLink(
    say("hand-over.seat-of", { seat }, names),
    about,
    `/t/${client.id}#take=${invite}`,
  );
}

/** @param {Table} table @param {TableRoom} room */
async function putAwayAndLeave({ id }, room) {
  const action = say("table-menu.put-away");
  if (!(await askToConfirm(action, [say("table-menu.put-away-about")], action))) return;
  await putAway(room.id, id);
  goTo(roomPath(room.id));
}

/** @param {Table} table */
async function deleteAndLeave(table) {
  if (await deleteTable(table)) goTo(table.room ? roomPath(table.room.id) : "/");
}
