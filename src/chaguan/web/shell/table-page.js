// A table's page: it follows the table, and hands each view to the game's own module to draw.

import { ActionBar } from "./action-bar.js";
import { announce, announceEvents, announcements } from "./announcer.js";
import { follow } from "./api.js";
import { html } from "./dom.js";
import { Heading } from "./heading.js";
import { openHelp, welcomeOnce } from "./help.js";
import { canConfirm, guideFocus, listenToKeys } from "./keyboard.js";
import { noteStanding, seatAt, unlistSeat } from "./memory.js";
import { likesMotion, refuse } from "./motion.js";
import { clearNotice, hasSidePanel, showError } from "./overlays.js";
import { namesAt, plate } from "./players.js";
import { prefer, preference } from "./preferences.js";
import { openResult, verdict, whatNext } from "./result.js";
import { openScore, scoreAndLog } from "./score.js";
import { openSettings } from "./settings.js";
import { Sitting } from "./sitting.js";
import { play, prepareSound } from "./sounds.js";
import { Stage } from "./stage.js";
import { closeWhy, openWhy } from "./why.js";
import { say } from "./words.js";

/** @import { Refusal } from "./api.js" */
/** @import { GameTable, Table, View } from "./types.js" */

/** @type {Record<string, number>} What the page's own pauses are multiplied by, at each pace. */
const TEMPOS = { slow: 1.3, normal: 1, fast: 0.45, instant: 0 };
const RESULT_DELAY_MS = 1700;
const OPENING_MS = 3000;
const AUTOPLAY_MS = 1100;

const tableId = location.pathname.split("/")[2];
const sitting = new Sitting(tableId, seatAt(tableId)?.token ?? null);

const stage = new Stage();
stage.onPointedAt = showError;
const sidePanel = html("aside", { class: "side", tabindex: 0, "aria-label": say("page.score") });
const bar = new ActionBar(() => sitting.table && openWhy(sitting.table, sitting.token));
const heading = new Heading({
  undo,
  score: () => sitting.table?.view && openScore(sitting.table, sitting.table.view),
  rules: () => sitting.table && game && openHelp(sitting.table, game),
  sound: () => {
    prefer("sound", !preference("sound"));
    applyPreferences();
  },
  settings: () => openSettings(applyPreferences),
});

/** @type {GameTable | undefined} */
let game;
/** @type {HTMLDialogElement | undefined} */
let resultSheet;

/** @param {Table} table */
async function receive(table) {
  game ??= /** @type {GameTable} */ (await import(`../${table.game}/table.js`));
  const earlier = sitting.table;
  sitting.receive(table);
  if (table.view?.match.deal !== earlier?.view?.match.deal || table.status === "over") {
    noteStanding(table);
  }
  const { view } = table;
  if (!view) {
    showHeading();
    bar.hint(say("page.waiting", { count: table.players.filter(({ free }) => free).length }));
    return;
  }

  const before = earlier?.view?.match.deal === view.match.deal ? earlier.view : undefined;
  const isNewPrompt = table.prompt?.id !== earlier?.prompt?.id;
  const isOpening = !before && game.isOpening(view);
  if (!before) stage.clear();
  if (isNewPrompt) {
    clearNotice();
    bar.forgetHint();
  }
  const heard = before?.history.length ?? (isOpening ? 0 : view.history.length);
  const isTakenBack = before && table.taken_back !== earlier?.taken_back;
  if (isTakenBack) announce(say("page.taken-back"));
  else announceEvents(view.history.slice(heard), view, namesAt(table), game.SOUNDS);
  if (isTakenBack) render(0);
  else render(before || isOpening ? TEMPOS[table.pace] : null);
  bar.tellNews(view, namesAt(table));
  renderSidePanel();

  if (!before || !view.is_over) resultSheet?.close();
  if (view.is_over && !before?.is_over) afterAPause(earlier ? RESULT_DELAY_MS : 0, endDeal);
  const opening = isOpening && likesMotion() ? OPENING_MS : 0;
  if (!before) afterAPause(opening, welcome);
  if (isNewPrompt) afterAPause(opening, playIfForced);
  guideFocus(isNewPrompt);
}

/** @param {number} milliseconds At the normal pace. @param {() => void} then */
function afterAPause(milliseconds, then) {
  setTimeout(then, milliseconds * TEMPOS[sitting.table?.pace ?? "normal"]);
}

function welcome() {
  const { table } = sitting;
  if (game && table?.view && table.seat !== null && !table.view.is_over) {
    welcomeOnce(table, table.view, game);
  }
}

function playIfForced() {
  const { table } = sitting;
  if (!table?.prompt || table.view?.is_over) return;
  const { id, actions } = table.prompt;
  if (actions.length > 1 || !preference("autoplay")) return;
  afterAPause(AUTOPLAY_MS, () => sitting.openPrompt === id && act(actions[0]));
}

/** A deal can be over before a newcomer has read how it is played. The result then waits. */
function endDeal() {
  const reading = document.querySelector("dialog.welcome.in-passing");
  if (reading) reading.addEventListener("close", showResult);
  else showResult();
}

function showResult() {
  const { table } = sitting;
  if (table?.view?.is_over && game && !resultSheet?.open) {
    resultSheet = openResult(table, table.view, game, act);
  }
}

/** @param {string} action */
async function act(action) {
  if (sitting.openPrompt === undefined) return;
  bar.rest();
  stage.classList.add("sending");
  closeWhy();
  try {
    await sitting.answer(action);
  } catch (error) {
    explain(error);
    render(null);
  }
}

/** Steps that are not yet confirmed are taken back first. */
function undo() {
  const earlier = game?.stepBack?.(sitting.choice);
  if (earlier && sitting.openPrompt !== undefined) choose(earlier);
  else sitting.takeBack().catch(explain);
}

/** @param {unknown} reason */
function explain(reason) {
  showError(reason);
  play("refusal");
}

/** @param {string} action */
function askWhy(action) {
  if (stage.tapped) refuse(stage.tapped);
  sitting.check(action).catch(explain);
}

/** @param {unknown} picked */
function choose(picked) {
  if (sitting.openPrompt === undefined) return;
  sitting.choice = picked;
  clearNotice();
  const couldConfirm = canConfirm();
  render(1);
  play("pick");
  guideFocus(!couldConfirm && canConfirm());
}

/** @param {number | null} tempo As the stage takes it. */
function render(tempo) {
  const { table, connected } = sitting;
  if (!table?.view || !game) return;
  const { view } = table;
  const prompt = view.is_over ? null : table.prompt;
  const frame = game.draw({
    view,
    prompt,
    near: table.seat ?? 0,
    size: stageSize,
    choice: sitting.choice,
    choose,
    act,
    askWhy,
    explain,
    names: namesAt(table),
    plate: (seat, box, details) => plate(table, view, seat, box, details),
  });
  stage.show(frame.items, tempo);
  stage.tapped = undefined;
  stage.classList.remove("sending");
  showHeading();

  const result = { text: say("page.result"), onTap: showResult };
  const buttons = view.is_over ? [result, ...whatNext(table, act)] : (frame.buttons ?? []);
  bar.offer(connected ? buttons : [], connected ? prompt?.id : undefined);
  // Between a player's own turns, the moves themselves are all that needs saying aloud.
  const how = { warns: frame.warns, isSpoken: prompt !== null };
  if (connected) bar.hint(frame.hint ?? usualHint(table, view), how);
}

/** @param {Table} table @param {View} view */
function usualHint(table, view) {
  if (view.is_over) return verdict(table, view);
  return say("page.their-turn", { seat: view.turn }, namesAt(table));
}

function showHeading() {
  if (sitting.table) heading.show(sitting.table, Boolean(game?.stepBack?.(sitting.choice)));
}

function renderSidePanel() {
  const { table } = sitting;
  if (table?.view && hasSidePanel.matches) {
    sidePanel.replaceChildren(...scoreAndLog(table, table.view));
  }
}

function applyPreferences() {
  document.body.classList.toggle("labelled", preference("labels"));
  showHeading();
  playIfForced();
}

/** @param {Refusal} why */
function showGone(why) {
  unlistSeat(tableId);
  const home = html("a", { class: "button primary", href: "/" }, say("page.home"));
  stage.replaceWith(html("div", { class: "gone" }, html("p", {}, why.message), home));
  bar.hint("");
}

document.body.append(
  heading.element,
  html("main", {}, stage, announcements),
  bar.element,
  sidePanel,
);
applyPreferences();
listenToKeys({ onEscape: () => choose(undefined) });

// Measured only when it changes: asking at each tap would make the browser lay the page out twice.
let stageSize = { width: stage.clientWidth, height: stage.clientHeight };
new ResizeObserver(() => {
  stageSize = { width: stage.clientWidth, height: stage.clientHeight };
  render(null);
}).observe(stage);
hasSidePanel.addEventListener("change", () => {
  renderSidePanel();
  showHeading();
});

follow(tableId, sitting.token, {
  onTable: receive,
  onGone: showGone,
  onDrop: () => {
    sitting.connected = false;
    bar.hint(say("page.reconnecting"));
    render(null);
  },
});
prepareSound();
