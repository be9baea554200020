// A table's page: it settles who has come, follows the table, and shows the waiting room or play.

import { dropSecrets, readLink, reloadForPastedLinks } from "./address.js";
import { announcements } from "./announcer.js";
import {
  dealsSeen,
  showMissedDeals,
  tellMissedMoves,
  tellMovesSinceLeaving,
} from "./catching-up.js";
import { html } from "./dom.js";
import { door, showOnly, turnAway } from "./door.js";
import { rememberHash } from "./fairness.js";
import { Heading } from "./heading.js";
import { helpsOffered } from "./helps.js";
import { openHowToPlay } from "./how-to-play.js";
import { listenToKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { needed } from "./loading.js";
import {
  forgetSeat,
  joiningAt,
  noteLeaving,
  noteStanding,
  seatAt,
  summaryOf,
  unlistSeat,
  watchSeat,
} from "./memory.js";
import { closeDialogs, hasSidePanel, showNotice } from "./overlays.js";
import { hearPhrases, openPhrases } from "./phrases.js";
import { PlayArea } from "./play-area.js";
import { hasAgreedHints } from "./players.js";
import { prefer, preference } from "./preferences.js";
import { hasRoomFor, seatBefore } from "./rematch.js";
import { openScore } from "./score.js";
import { openSettings } from "./settings.js";
import { Sitting } from "./sitting.js";
import { prepareSound } from "./sounds.js";
import { showInTitle } from "./tab-title.js";
import { linkButtons } from "./table-links.js";
import { TablePace } from "./table-pace.js";
import { say } from "./words.js";

/** @import { Refusal } from "./api.js" */
/** @import { Guest } from "./guest.js" */
/** @import { Table } from "./types.js" */
/** @import { WaitingRoom } from "./waiting-room.js" */

const link = readLink();
const sitting = new Sitting(link.id, null);
const area = new PlayArea(sitting, showHeading);
const heading = new Heading({
  undo: area.undo,
  talk: () => openPhrases(sitting),
  score: () => sitting.table?.view && openScore(sitting.table, sitting.table.view),
  rules: () => sitting.table && area.game && openHowToPlay(sitting.table, area.game),
  sound: () => {
    prefer("sound", !preference("sound"));
    applyPreferences();
  },
  settings: showSettings,
});
const pace = new TablePace(sitting);
const main = html("main", {}, door, area.stage, announcements);

/** @type {Guest | undefined} */
let guest;
/** @type {WaitingRoom | undefined} */
let room;
let hasChosenToWatch = false;
/** Showing a table may wait for a module, and a later push must not overtake it. */
let showing = Promise.resolve();

const line = new Line(sitting, {
  onPush: (table, isNewLine) => {
    showing = showing.then(() => receive(table, isNewLine)).catch(reportError);
  },
  onDrop,
  onGone,
});
sitting.onBehind = () => line.beat();

/** @param {Table} table @param {boolean} isNewLine */
async function receive(table, isNewLine) {
  area.game ??= await needed(import(`../${table.game}/table.js`));
  if (!guest && isExpectedAt(table)) guest = await asGuest();
  if ((guest || !table.view) && !room) {
    room = new (await needed(import("./waiting-room.js"))).WaitingRoom(sitting);
    main.append(room.element);
  }
  // What a guest saw before sitting down was a spectator's table.
  const earlier = sitting.table?.seat === table.seat ? sitting.table : undefined;
  const seen = dealsSeen(table, earlier);
  const { answered } = sitting;
  sitting.receive(table, isNewLine);
  rememberHash(table);
  const isNews = JSON.stringify(summaryOf(table)) !== JSON.stringify(earlier && summaryOf(earlier));
  if (isNews && table.seat !== null) noteStanding(table);
  showInTitle(table);

  if (guest || !table.view) {
    showOnly("room");
    room?.show(table, guest);
    showHeading();
  } else {
    // The start of play must not be missed behind something that was opened while waiting.
    if (document.body.dataset.showing === "room") {
      closeDialogs();
      if (hasAgreedHints(table)) showNotice(say("hints.agreed"), "tidings");
    }
    showOnly("table");
    area.receive(table, table.view, earlier);
    if (!showMissedDeals(table, seen)) {
      if (earlier) tellMissedMoves(table, earlier, { answered, isNewLine });
      else tellMovesSinceLeaving(table);
    }
  }
  hearPhrases(table, earlier);
  pace.receive(table, earlier);
  if (table.rematch && !earlier?.rematch && table.seat !== null)
    area.next.watchOffer(table.rematch);
}

/** @param {Table} table A player of the match before needs no invite to its rematch. */
function isExpectedAt(table) {
  const before = seatBefore(table);
  return !sitting.token && !hasChosenToWatch && before !== null && hasRoomFor(table, before);
}

/** @param {string | null} token A guest has sat down, or chosen to watch. */
function enter(token) {
  guest = undefined;
  sitting.token = token;
  sitting.table = undefined;
  line.connect();
}

/** @param {Refusal} [why] */
function onDrop(why) {
  const words = why?.message ?? say("page.reconnecting");
  sitting.connected = false;
  room?.tell(words);
  area.bar.instruct(words);
  area.render(null);
}

/** @param {Refusal} why */
function onGone(why) {
  if (why.code === "server.bad-token") {
    loseSeat();
    return;
  }
  unlistSeat(link.id);
  sitting.connected = false;
  turnAway(why.message, ...(why.code === "server.no-table" ? [say("door.whole-link")] : []));
}

/** The seat was freed. Whoever came by an invitation may sit down again. */
async function loseSeat() {
  // Another tab may have sat down anew.
  if (seatAt(link.id)?.token === sitting.token) forgetSeat(link.id);
  const token = seatAt(link.id)?.token ?? null;
  const invited = !token && link.invite ? await asGuest() : undefined;
  enter(token);
  guest = invited;
  if (!token) showNotice(say("room.vacated"), "tidings");
}

async function asGuest() {
  return new (await needed(import("./guest.js"))).Guest(link, (token) => {
    hasChosenToWatch = token === null;
    enter(token);
  });
}

/** A browser has one seat at a table, so every tab follows the one that took it. */
function followOtherTabs() {
  const token = seatAt(link.id)?.token;
  if (!token || token === sitting.token) return;
  dropSecrets(link.id);
  enter(token);
}

/** Settle whose page this is, by its link and by what the browser holds, and then connect. */
async function arrive() {
  if (link.seat !== undefined) await (await needed(import("./moving-in.js"))).moveIn(link);
  sitting.token = seatAt(link.id)?.token ?? null;
  const isInvited = link.seat === undefined && (link.invite !== undefined || joiningAt(link.id));
  // An unused invite stays in the address bar, so that a chat app can hand it on to a browser.
  if (isInvited && !sitting.token) guest = await asGuest();
  else dropSecrets(link.id);
  watchSeat(link.id, followOtherTabs);
  line.connect();
}

function showHeading() {
  const { table, choice } = sitting;
  if (table) heading.show(table, Boolean(area.game?.stepBack?.(choice)));
}

function showSettings() {
  const { table } = sitting;
  const more = table ? helpsOffered(table, area.game) : [];
  if (table?.hints && table.seat !== null) more.push("hints");
  const ofTheTable = table ? [linkButtons(table)] : [];
  const canPace = table && table.seat !== null && table.status !== "over";
  openSettings(applyPreferences, canPace ? [...ofTheTable, pace.field] : ofTheTable, more);
}

function applyPreferences() {
  document.body.classList.toggle("labelled", preference("labels"));
  showHeading();
  area.hints.applyPreference();
  area.render(null);
  area.playIfForced();
}

document.body.append(heading.element, area.shelf, main, area.bar.element, area.sidePanel);
showOnly("table");
applyPreferences();
listenToKeys({ onEscape: () => area.choose(undefined) });
hasSidePanel.addEventListener("change", showHeading);
document.addEventListener("visibilitychange", () => sitting.table && noteLeaving(sitting.table));
reloadForPastedLinks();
prepareSound();
arrive();
