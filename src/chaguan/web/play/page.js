// A table's page: it settles who has come, follows the table, and shows the waiting room or play.

import { LiveSocket } from "../api/socket.js";
import { loadTable } from "../game-client/load.js";
import { loadOrReload } from "../loader/lazy.js";
import {
  deleteSeat,
  loadJoinRequest,
  loadSeat,
  preference,
  saveLastPosition,
  saveSummary,
  setPreference,
  summaryOf,
  unlistSeat,
  watchSeat,
} from "../storage.js";
import { rememberHash } from "../table/fairness.js";
import { openHowToPlay } from "../table/how-to-play.js";
import { listenToKeys } from "../table/keyboard.js";
import { prepareSound } from "../table/sounds.js";
import { html } from "../ui/dom.js";
import { announcements, closeDialogs, hasSidePanel, showNotice } from "../ui/overlays.js";
import { hasAgreedHints } from "../ui/player-names.js";
import { say } from "../words.js";
import { Heading, openSettings, showInTitle, TablePace } from "./header.js";
import { helpsOffered } from "./helps.js";
import { dropSecrets, linkButtons, readLink, reloadForPastedLinks } from "./links.js";
import { openScore, PlayArea } from "./live-table.js";
import { hasRoomFor, seatBefore } from "./open-table.js";
import { hearPhrases, openPhrases } from "./phrases.js";
import { dealsSeen, showMissedDeals, tellMissedMoves, tellMovesSinceLeaving } from "./presence.js";
import { door, showOnly, turnAway } from "./screens.js";
import { TableClient } from "./table-client.js";

/** @import { Refusal } from "../api/http.js" */
/** @import { Table } from "../api/types.js" */
/** @import { Guest } from "./guest.js" */
/** @import { WaitingRoom } from "./waiting-screen.js" */

const link = readLink();
const client = new TableClient(link.id, null);
const area = new PlayArea(client, showHeading);
const { widget } = area;
const heading = new Heading({
  undo: area.undo,
  talk: () => openPhrases(client),
  score: () => client.table?.view && openScore(client.table, client.table.view),
  rules: () => client.table && widget.game && openHowToPlay(client.table, widget.game),
  sound: () => {
    setPreference("sound", !preference("sound"));
    applyPreferences();
  },
  settings: showSettings,
});
const pace = new TablePace(client);
const main = html("main", {}, door, widget.stage, announcements);

/** @type {Guest | undefined} */
let guest;
/** @type {WaitingRoom | undefined} */
let room;
let hasChosenToWatch = false;
/** Showing a table may wait for a module, and a later push must not overtake it. */
let showing = Promise.resolve();

const line = new LiveSocket(client, {
  onPush: (table, isNewSocket) => {
    showing = showing.then(() => receive(table, isNewSocket)).catch(reportError);
  },
  onDrop,
  onGone,
});
client.onBehind = () => line.ping();

/** @param {Table} table @param {boolean} isNewSocket */
async function receive(table, isNewSocket) {
  widget.game ??= await loadOrReload(loadTable(table.game));
  if (!guest && isExpectedAt(table)) guest = await asGuest();
  if ((guest || !table.view) && !room) {
    room = new (await loadOrReload(import("./waiting-screen.js"))).WaitingRoom(client);
    main.append(room.element);
  }
  // What a guest saw before client down was a spectator's table.
  const earlier = client.table?.seat === table.seat ? client.table : undefined;
  const seen = dealsSeen(table, earlier);
  const { answered } = client;
  client.receive(table, isNewSocket);
  rememberHash(table);
  const isNews = JSON.stringify(summaryOf(table)) !== JSON.stringify(earlier && summaryOf(earlier));
  if (isNews && table.seat !== null) saveSummary(table);
  showInTitle(table);

  if (guest || !table.view) {
    showOnly("waiting");
    room?.show(table, guest);
    showHeading();
  } else {
    // The start of play must not be missed behind something that was opened while waiting.
    if (document.body.dataset.showing === "waiting") {
      closeDialogs();
      if (hasAgreedHints(table)) showNotice(say("hints.agreed"), "info");
    }
    showOnly("table");
    area.receive(table, table.view, earlier);
    if (!showMissedDeals(table, seen)) {
      if (earlier) tellMissedMoves(table, earlier, { answered, isNewSocket });
      else tellMovesSinceLeaving(table);
    }
  }
  hearPhrases(table, earlier);
  pace.receive(table, earlier);
  if (table.rematch && !earlier?.rematch && table.seat !== null)
    area.pause.watchOffer(table.rematch);
}

/** @param {Table} table A player of the match before needs no invite to its rematch. */
function isExpectedAt(table) {
  const before = seatBefore(table);
  return !client.token && !hasChosenToWatch && before !== null && hasRoomFor(table, before);
}

/** @param {string | null} token A guest has sat down, or chosen to watch. */
function enter(token) {
  guest = undefined;
  client.token = token;
  client.table = undefined;
  line.connect();
}

/** @param {Refusal} [why] */
function onDrop(why) {
  const words = why?.message ?? say("page.reconnecting");
  client.connected = false;
  room?.tell(words);
  widget.bar.instruct(words);
  area.redraw();
}

/** @param {Refusal} why */
function onGone(why) {
  if (why.code === "server.bad-token") {
    loseSeat();
    return;
  }
  unlistSeat(link.id);
  client.connected = false;
  turnAway(why.message, ...(why.code === "server.no-table" ? [say("door.whole-link")] : []));
}

/** The seat was freed. Whoever came by an invitation may sit down again. */
async function loseSeat() {
  // Another tab may have sat down anew.
  if (loadSeat(link.id)?.token === client.token) deleteSeat(link.id);
  const token = loadSeat(link.id)?.token ?? null;
  const invited = !token && link.invite ? await asGuest() : undefined;
  enter(token);
  guest = invited;
  if (!token) showNotice(say("room.vacated"), "info");
}

async function asGuest() {
  return new (await loadOrReload(import("./guest.js"))).Guest(link, (token) => {
    hasChosenToWatch = token === null;
    enter(token);
  });
}

/** A browser has one seat at a table, so every tab follows the one that took it. */
function followOtherTabs() {
  const token = loadSeat(link.id)?.token;
  if (!token || token === client.token) return;
  dropSecrets(link.id);
  enter(token);
}

/** Settle whose page this is, by its link and by what the browser holds, and then connect. */
async function arrive() {
  if (link.seat !== undefined)
    await (await loadOrReload(import("./seat-transfer.js"))).moveIn(link);
  client.token = loadSeat(link.id)?.token ?? null;
  const isInvited =
    link.seat === undefined && (link.invite !== undefined || loadJoinRequest(link.id));
  // An unused invite stays in the address bar, so that a chat app can hand it on to a browser.
  if (isInvited && !client.token) guest = await asGuest();
  else dropSecrets(link.id);
  watchSeat(link.id, followOtherTabs);
  line.connect();
}

function showHeading() {
  const { table, choice } = client;
  if (table) heading.show(table, Boolean(widget.game?.stepBack?.(choice)));
}

function showSettings() {
  const { table } = client;
  const more = table ? helpsOffered(table, widget.game) : [];
  if (table?.hints && table.seat !== null) more.unshift("hints");
  const ofTheTable = table ? [linkButtons(table)] : [];
  const canPace = table && table.seat !== null && table.status !== "over";
  openSettings(applyPreferences, canPace ? [...ofTheTable, pace.field] : ofTheTable, more);
}

function applyPreferences() {
  document.body.classList.toggle("labelled", preference("labels"));
  showHeading();
  area.hints.applyPreference();
  area.redraw();
  area.playIfForced();
}

document.body.append(heading.element, area.coachPanels, main, widget.bar.element, area.sidePanel);
showOnly("table");
applyPreferences();
listenToKeys({ onEscape: () => widget.choose(undefined) });
hasSidePanel.addEventListener("change", showHeading);
document.addEventListener("visibilitychange", () => client.table && saveLastPosition(client.table));
reloadForPastedLinks();
prepareSound();
arrive();
