// The page of a live table. It identifies the visitor, follows the table's socket, and shows the
// waiting screen or play.

import { loadGame, loadTable } from "../game-client/load.js";
import { loadOnDemand, loadOrReload, loadStylesheet } from "../loader/lazy.js";
import * as storage from "../storage.js";
import { rememberHash } from "../table/fairness.js";
import { openHowToPlay } from "../table/how-to-play.js";
import { listenToKeys } from "../table/keyboard.js";
import { prepareSound } from "../table/sounds.js";
import { html } from "../ui/dom.js";
import {
  announcements,
  closeDialogs,
  hasSidePanel,
  showError,
  showNotice,
} from "../ui/overlays.js";
import { hasAgreedHints } from "../ui/player-names.js";
import { ScreenWakeLock } from "../wake-lock.js";
import { say } from "../words.js";
import { explainLostSeat, showPutAway, showRefusal } from "./endings.js";
import { showNewHandOvers } from "./hand-overs.js";
import { Header, PaceField, updateTabTitle } from "./header.js";
import { dropSecrets, parseLink, reloadForPastedLinks } from "./links.js";
import { LiveTable, openScore } from "./live-table.js";
import { hasSeatFor, seatBefore } from "./open-table.js";
import { openPhrases, showNewPhrases } from "./phrases.js";
import { dealsSeen, showMissedDeals, showMissedMoves, showMovesSinceLeaving } from "./presence.js";
import { followRoomSeat } from "./room-seat.js";
import { messageScreen, showScreen } from "./screens.js";
import { SharedClient } from "./shared-device.js";
import { TableClient } from "./table-client.js";

/** @import { Refusal } from "../api/http.js" */
/** @import { Table } from "../api/types.js" */
/** @import { GameClient } from "../game-client/types.js" */
/** @import { Guest } from "./guest.js" */
/** @import { WaitingScreen } from "./waiting-screen.js" */

/** The screen may sleep once nobody has touched the page for so long. */
const IDLE_MINUTES = 10;

const link = parseLink();
const stored = storage.loadSeat(link.id);
const client = stored?.otherToken
  ? new SharedClient(link.id, [stored.token, stored.otherToken])
  : new TableClient(link.id, null);
const live = new LiveTable(client, showHeader);
const { widget } = live;
const header = new Header({
  undo: live.undo,
  talk: () => openPhrases(client),
  score: () => client.table?.view && openScore(client.table, client.table.view),
  rules: () => client.table && widget.game && openHowToPlay(client.table, widget.game),
  sound: () => {
    storage.setPreference("sound", !storage.preference("sound"));
    applyPreferences();
  },
  settings: showSettings,
});
const pace = new PaceField(client);
const wakeLock = new ScreenWakeLock(wantsScreenOn, IDLE_MINUTES);
const main = html("main", {}, messageScreen, widget.stage, announcements);

/** @type {GameClient | undefined} */
let game;
/** @type {Guest | undefined} */
let guest;
/** @type {WaitingScreen | undefined} */
let waitingScreen;
let hasChosenToWatch = false;
let isGone = false;
/** Showing a table may wait for a module, and a later push must not overtake it. */
let receiving = Promise.resolve();

const socket = client.follow({ onPush, onDrop, onGone });
client.onBehind = () => socket.ping();

/** @param {Table} push @param {boolean} isNewSocket */
function onPush(push, isNewSocket) {
  receiving = receiving.then(() => receive(push, isNewSocket)).catch(reportError);
}

/** Show a push from the server. @param {Table} push @param {boolean} isNewSocket */
async function receive(push, isNewSocket) {
  game ??= await loadOrReload(loadGame(push.game));
  widget.game ??= await loadOrReload(loadTable(push.game));
  const wantsComforts = ["buzz", ...gameSettings()].some(storage.preference);
  if (wantsComforts && !live.comforts) await loadOrReload(loadComforts());
  if (!guest && isExpectedAt(push)) guest = await createGuest();
  if ((guest || !push.view) && !waitingScreen) {
    waitingScreen = new (await loadOrReload(import("./waiting-screen.js"))).WaitingScreen(client);
    main.append(waitingScreen.element);
  }
  // What a guest saw before sitting down was a spectator's table.
  const earlier = client.table?.seat === push.seat || push.isShared ? client.table : undefined;
  const table = live.comforts?.answers.intercept(push, earlier, isNewSocket) ?? push;
  const seen = dealsSeen(table, earlier);
  const { answered, table: last } = client;
  client.receive(table, isNewSocket);
  rememberHash(table);
  if (table.room) followRoomSeat(table, table.room, last);
  const hasChanged =
    JSON.stringify(storage.summaryOf(table)) !==
    JSON.stringify(earlier && storage.summaryOf(earlier));
  if (hasChanged && table.seat !== null) storage.saveSummary(table);
  updateTabTitle(table);
  // A spectator has nothing to touch, and nor has anybody who waits for play to begin.
  if (table.seat === null || !earlier?.view) wakeLock.noteActivity();
  else wakeLock.update();

  if (table.room?.is_put_away) {
    closeDialogs();
    showPutAway(table, table.room);
    showHeader();
    return;
  }
  if (guest || !table.view) {
    showScreen("waiting");
    waitingScreen?.show(table, guest);
    showHeader();
  } else {
    // The start of play must not be missed behind something that was opened while waiting.
    if (document.body.dataset.showing === "waiting") {
      closeDialogs();
      if (hasAgreedHints(table)) showNotice(say("hints.agreed"), "info");
    }
    showScreen("table");
    live.receive(table, table.view, earlier);
    if (!showMissedDeals(table, seen)) {
      if (earlier) showMissedMoves(table, earlier, { answered, isNewSocket });
      else showMovesSinceLeaving(table);
    }
  }
  // A link that hands over a seat has done its work once it is used.
  if (earlier && table.hand_overs.length > earlier.hand_overs.length) closeDialogs(".link");
  if (table.view) showNewHandOvers(table, earlier?.view ? earlier : undefined);
  showNewPhrases(table, earlier);
  pace.receive(table, earlier);
  if (table.rematch && table.rematch !== earlier?.rematch && table.seat !== null)
    live.pause.watchOffer(table.rematch);
}

/** Return whether this is a rematch for this browser's player. @param {Table} table */
function isExpectedAt(table) {
  const before = table.room ? null : seatBefore(table);
  return !client.token && !hasChosenToWatch && before !== null && hasSeatFor(table, before);
}

/** Connect again with a seat's token, or with null to watch. @param {string | null} token */
function connectAs(token) {
  guest = undefined;
  client.token = token;
  client.table = undefined;
  socket.connect();
}

/** @param {Refusal} [why] */
function onDrop(why) {
  const words = why?.message ?? say("page.reconnecting");
  client.connected = false;
  waitingScreen?.showStatus(words);
  widget.bar.instruct(words);
  live.redraw();
}

/** @param {Refusal} why */
function onGone(why) {
  if (why.code === "server.bad-token") {
    loseSeat();
    return;
  }
  client.connected = false;
  closeDialogs();
  if (why.code === "server.seat-handed-over") {
    explainLostSeat(link.id, why).then(loseSeat);
    return;
  }
  isGone = true;
  wakeLock.update();
  // A push that is still being shown must not replace the message.
  receiving = receiving.then(() => showRefusal(link.id, why, client.table)).catch(reportError);
}

/** Give up a seat that was lost. Whoever came by an invitation may sit down again. */
async function loseSeat() {
  // Another tab may have sat down anew.
  if (storage.loadSeat(link.id)?.token === client.token) storage.deleteSeat(link.id);
  const token = storage.loadSeat(link.id)?.token || null;
  const invited = !token && link.invite ? await createGuest() : undefined;
  connectAs(token);
  guest = invited;
  if (!token) showNotice(say("waiting.vacated"), "info");
}

async function createGuest() {
  return new (await loadOrReload(import("./guest.js"))).Guest(link, (token) => {
    hasChosenToWatch = token === null;
    connectAs(token);
  });
}

/** Take up a seat that another tab has got, since a browser has one seat at a table. */
function followOtherTabs() {
  const token = storage.loadSeat(link.id)?.token;
  if (!token || token === client.token || client instanceof SharedClient) return;
  dropSecrets(link.id);
  connectAs(token);
}

/** Work out whose page this is, from its link and the stored seats, and then connect. */
async function start() {
  const hasSeatLink = link.seat !== undefined || link.take !== undefined;
  if (hasSeatLink) {
    const { transferSeat } = await loadOrReload(import("./seat-transfer.js"));
    await transferSeat(link);
  }
  client.token = storage.loadSeat(link.id)?.token || null;
  const isInvited = !hasSeatLink && (link.invite !== undefined || storage.loadJoinRequest(link.id));
  // An unused invite stays in the address bar, so that a chat app can hand it on to a browser.
  if (isInvited && !client.token) guest = await createGuest();
  else dropSecrets(link.id);
  storage.watchSeat(link.id, followOtherTabs);
  socket.connect();
}

function showHeader() {
  const { table, choice } = client;
  if (table) header.show(table, Boolean(widget.game?.stepBack?.(choice)));
}

function gameSettings() {
  return game?.comforts?.settings ?? [];
}

async function loadComforts() {
  if (!game) return;
  const [{ Comforts }, own] = await Promise.all([import("./comforts.js"), game.comforts?.load()]);
  live.comforts ??= new Comforts(live, own ?? {}, (push, why) => {
    if (client.connected) onPush(push, false);
    receiving.then(() => showError(why));
  });
}

/** The comforts come first, since iOS lets a voice start only within the tap on its switch. */
async function showSettings() {
  try {
    const styles = loadStylesheet(new URL("settings.css", import.meta.url));
    const loading = Promise.all([import("./settings.js"), styles, loadComforts()]);
    const [{ openSettings }] = await loadOnDemand(loading);
    const onChange = applyPreferences;
    openSettings({ live, gameSettings: gameSettings(), paceField: pace.field, onChange });
  } catch (error) {
    showError(error);
  }
}

function wantsScreenOn() {
  const isInPlay = client.table !== undefined && client.table.status !== "over" && !isGone;
  return isInPlay && storage.preference("awake");
}

function applyPreferences() {
  document.body.classList.toggle("labelled", storage.preference("labels"));
  showHeader();
  live.comforts?.voice.applyPreference();
  live.hints.applyPreference();
  live.redraw();
  live.playIfForced();
}

document.body.append(header.element, live.coachPanels, main, widget.bar.element, live.sidePanel);
showScreen("table");
applyPreferences();
listenToKeys({ onEscape: () => widget.choose(undefined) });
hasSidePanel.addEventListener("change", showHeader);
document.addEventListener(
  "visibilitychange",
  () => client.table && storage.saveLastPosition(client.table),
);
reloadForPastedLinks();
prepareSound();
start();
