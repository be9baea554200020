// A table's page: it follows the table, and hands each view to the game's own module to draw.

import { call, follow, Refusal } from "./api.js";
import { html } from "./dom.js";
import { applyLabels, openHelp } from "./help.js";
import { seatAt, unlistSeat } from "./memory.js";
import { buttonFor, clearNotice, openSheet, showError } from "./overlays.js";
import { namesAt, plate } from "./players.js";
import { openResult, saveRecord, verdict, whatNext } from "./result.js";
import { progress, scoreAndLog } from "./score.js";
import { DOUBLE_TAP_MS, Stage } from "./stage.js";
import { say, sayEvent } from "./words.js";

/** @import { Button, GameTable, Table, View } from "./types.js" */

const RESULT_DELAY_MS = 1300;

const tableId = location.pathname.split("/")[2];
const token = seatAt(tableId)?.token ?? null;

const stage = new Stage();
const title = html("h1");
const news = html("p", { class: "news", "aria-live": "polite" });
const hint = html("p", { class: "hint" });
const buttons = html("div", { class: "buttons" });
const sidePanel = html("aside", { class: "side", tabindex: 0, "aria-label": say("page.score") });
const tools = html("nav");
const bar = html("footer", { class: "bar" }, html("div", { class: "lines" }, news, hint), buttons);

/** @type {Table | undefined} */
let table;
/** @type {GameTable | undefined} */
let game;
/** @type {unknown} What the player has picked for this prompt, and not yet confirmed. */
let choice;
/** @type {number | undefined} The prompt whose answer is on its way. */
let answered;
/** @type {HTMLDialogElement | undefined} */
let resultSheet;
let connected = false;

/** @param {Table} next */
async function receive(next) {
  game ??= await import(`../${next.game}/table.js`);
  const earlier = table;
  table = next;
  connected = true;
  if (next.prompt?.id !== earlier?.prompt?.id) {
    choice = undefined;
    clearNotice();
  }
  if (next.status === "over") unlistSeat(tableId);
  render(earlier !== undefined);
  renderSurroundings(next);

  if (!next.view?.is_over) resultSheet?.close();
  else if (!earlier?.view?.is_over) setTimeout(showResult, earlier ? RESULT_DELAY_MS : 0);
}

function showResult() {
  if (table?.view?.is_over && game && !resultSheet?.open) {
    resultSheet = openResult(table, table.view, game, act);
  }
}

/** @param {string} action */
async function act(action) {
  const prompt = table?.prompt?.id;
  if (prompt === undefined || prompt === answered) return;
  answered = prompt;
  // The second half of a double tap must not land on the next prompt's button.
  buttons.classList.add("resting");
  setTimeout(() => buttons.classList.remove("resting"), DOUBLE_TAP_MS);
  try {
    await call(`/tables/${tableId}/actions`, { token, body: { prompt, action } });
  } catch (error) {
    answered = undefined;
    // The socket is about to bring whatever made the prompt stale.
    if (!(error instanceof Refusal && error.code === "server.stale-prompt")) showError(error);
  }
}

/** @param {string} action */
async function askWhy(action) {
  if (token) await call(`/tables/${tableId}/check`, { token, body: { action } }).catch(showError);
}

/** @param {unknown} picked */
function choose(picked) {
  if (table?.prompt?.id === answered || !connected) return;
  choice = picked;
  clearNotice();
  render(true);
}

/** @param {boolean} animate */
function render(animate) {
  if (!table || !game) return;
  const shown = table;
  const { view } = shown;
  if (!view) {
    hint.textContent = say("page.waiting", { count: shown.players.filter((p) => p.free).length });
    return;
  }
  const prompt = view.is_over ? null : shown.prompt;
  const frame = game.draw({
    view,
    prompt,
    near: shown.seat ?? 0,
    size: { width: stage.clientWidth, height: stage.clientHeight },
    choice,
    choose,
    act,
    askWhy,
    plate: (seat, box, note) => plate(shown, view, seat, box, note),
  });
  stage.show(frame.items, animate);
  hint.textContent = connected ? (frame.hint ?? usualHint(shown, view)) : say("page.reconnecting");
  hint.classList.toggle("warning", Boolean(frame.warns));
  if (prompt && connected) bar.dataset.prompt = String(prompt.id);
  else delete bar.dataset.prompt;
  const result = { text: say("page.result"), onTap: showResult };
  renderButtons(view.is_over ? [result, ...whatNext(shown, act)] : (frame.buttons ?? []));
}

/** @param {Table} shown @param {View} view */
function usualHint(shown, view) {
  if (view.is_over) return verdict(shown, view);
  return say("page.their-turn", { seat: view.turn }, namesAt(shown));
}

/** @param {Button[]} wanted */
function renderButtons(wanted) {
  const focused = [...buttons.children].indexOf(document.activeElement ?? buttons);
  const elements = wanted.map((each) => buttonFor(connected ? each : { ...each, disabled: true }));
  buttons.replaceChildren(...elements);
  elements[focused]?.focus();
}

/** @param {Table} shown */
function renderSurroundings(shown) {
  const { view } = shown;
  const name = say(`${shown.game}.name`);
  const rules = say(`${shown.game}.rules.${shown.options.rules}`);
  document.title = say("page.title", { game: name });
  title.replaceChildren(
    name,
    html("span", {}, rules),
    html("small", {}, view && progress(shown, view)),
  );
  tools.hidden = false;
  if (!view) return;
  news.replaceChildren(...latestNews(view, namesAt(shown)));
  sidePanel.replaceChildren(...scoreAndLog(shown, view));
}

/**
 * The last event, with the one before it: a draw or a throw alone would hide the move it follows.
 * @param {View} view @param {string[]} names
 */
function latestNews(view, names) {
  const latest = view.history.slice(-2).reverse();
  return latest.map((event) => html("span", {}, sayEvent(event, names)));
}

function openScore() {
  const shown = table;
  if (!shown?.view) return;
  const save = buttonFor({ text: say("page.save-record"), onTap: () => saveRecord(shown) });
  openSheet("scores", say("page.score"), scoreAndLog(shown, shown.view), [save]);
}

/** @param {Refusal} why */
function showGone(why) {
  unlistSeat(tableId);
  const home = html("a", { class: "button primary", href: "/" }, say("page.home"));
  stage.replaceWith(html("div", { class: "gone" }, html("p", {}, why.message), home));
  hint.textContent = "";
}

applyLabels();
tools.hidden = true;
tools.append(
  buttonFor({ text: say("page.score"), onTap: openScore }),
  buttonFor({ text: say("page.rules"), onTap: () => table && game && openHelp(table, game) }),
);
const seal = html("a", { class: "seal", href: "/", "aria-label": say("page.home") }, "茶");
document.body.append(html("header", { class: "top" }, seal, title, tools));
document.body.append(html("main", {}, stage), bar, sidePanel);
new ResizeObserver(() => render(false)).observe(stage);

follow(tableId, token, {
  onTable: receive,
  onGone: showGone,
  onDrop: () => {
    connected = false;
    hint.textContent = say("page.reconnecting");
    render(false);
  },
});
