// The club's front page, /club: a new score sheet, the sheets and tournaments opened before, and
// links to everything else for play with real tiles. With `?room=ID` it is one of a room's forms.

import { fetchJson, sayFailure } from "../api/http.js";
import { currentAddress, goTo } from "../host.js";
import { loadOrReload } from "../loader/lazy.js";
import { saveLastUsedRules } from "../options/values.js";
import { wayToRoom } from "../room/links.js";
import { setupFields } from "../sheet/setup-fields.js";
import { loadSetting, saveSetting } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, say, sayDate, sayGameAndRules } from "../words.js";
import { openSheetButton } from "./files/open-sheet.js";
import { idempotencyKeys } from "./forms.js";
import { createPage, panel, showPageError } from "./layout.js";
import { clubLinks } from "./links.js";
import { displayName, listVisited, mayWriteOn, pathTo, recordVisit } from "./visited.js";

/** @import { Kind, Visited } from "./visited.js" */

/** How many rows a list shows. The rest are folded away. */
const ROWS_SHOWN = 3;
const LAST_FORM = "new-sheet";

/** @param {{id: string, token: string}} opened */
function goToSheet({ id, token }) {
  goTo(pathTo("sheet", id, token));
}

const page = createPage(say("club.name"));
const query = currentAddress().searchParams;
if (query.has("room")) {
  loadOrReload(import("./room-forms.js"))
    .then(({ showRoomForm }) => showRoomForm(page, query))
    .catch((error) => showPageError(page.main, sayFailure(error), wayToRoom(error)));
} else showFrontPage();

function showFrontPage() {
  const { main, retitle } = page;
  retitle(say("club.name"), say("club.with-real-tiles"));
  const start = panel(say("club.new-sheet"));
  start.classList.add("new-sheet");
  const lists = html("div", { class: "visited-lists stack" }, ...visitedLists());
  const about = html("p", { class: "aside" }, say("club.file-about"));
  const file = panel(undefined, openSheetButton(goToSheet), about);
  const others = html("div", { class: "others stack" }, clubLinks(), file);
  main.append(lists, start);

  // The back button can bring this page back just as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) lists.replaceChildren(...visitedLists());
  });

  // What lies below the form waits for it, or it would be pushed from under a finger.
  newSheetForm(goToSheet)
    .catch((error) => html("p", { class: "problem", role: "alert" }, sayFailure(error)))
    .then((form) => {
      start.append(form);
      main.append(others);
    });
}

function visitedLists() {
  return [
    visitedList("tournament", say("club.your-tournaments")),
    visitedList("sheet", say("club.your-sheets")),
  ];
}

/** @param {Kind} kind @param {string} title */
function visitedList(kind, title) {
  const rows = listVisited(kind).map(visitedRow);
  if (rows.length === 0) return "";
  const older = rows.splice(ROWS_SHOWN);
  const summary = html("summary", {}, say("club.older", { count: older.length }));
  const fold = older.length > 0 && html("details", {}, summary, html("ul", {}, ...older));
  return panel(title, html("ul", {}, ...rows), fold);
}

/** @param {Visited} visited */
function visitedRow(visited) {
  const { kind, id, game = "", options, is_over, opened } = visited;
  const name = displayName(visited);
  const following = !mayWriteOn(visited) && say("sheet-page.following");
  const state = [is_over && say("sheet-page.finished"), following];
  const details = joinWithDots([sayDate(opened), sayGameAndRules({ game, options }), ...state]);
  const href = pathTo(kind, id);
  const link = html("a", { href }, html("bdi", {}, name), html("small", {}, details));
  // Removing a row keeps its key, and can be undone until the page is left.
  const unlist = () => {
    recordVisit(kind, id, { isUnlisted: true });
    const button = buttonFor({ text: say("home.bring-back", { game: name }), onTap: relist });
    item.replaceChildren(button);
    button.focus();
  };
  const relist = () => {
    recordVisit(kind, id, {});
    item.replaceChildren(link, remove);
    link.focus();
  };
  const attributes = { class: "close", "aria-label": say("home.forget", { game: name }) };
  const remove = html("button", { ...attributes, click: unlist }, icon("close"));
  const item = html("li", {}, link, remove);
  return item;
}

/**
 * Build the form that starts a sheet. It opens as it was last left, since the same people meet
 * again.
 * @param {(opened: {id: string, token: string}) => void} onOpened
 */
async function newSheetForm(onOpened) {
  /** @type {Record<string, any>} Any `options` from an earlier release still apply. */
  const { last, ...stored } = loadSetting(LAST_FORM, {});
  const { element, read, typedNames } = await setupFields(stored, { last });
  const problem = html("p", { class: "problem", role: "alert" });
  const start = html("button", { class: "button primary", type: "submit" }, say("club.start"));
  let keyFor = idempotencyKeys();

  const storeForm = () => {
    const { game, options, title } = read();
    problem.textContent = "";
    saveSetting(LAST_FORM, { game, last: options, title, players: typedNames() });
    saveLastUsedRules(game, options);
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    storeForm();
    const body = read();
    try {
      const opened = await fetchJson("/club/sheets", { body, key: keyFor(body) });
      saveSetting(LAST_FORM, { ...loadSetting(LAST_FORM, {}), title: "" });
      onOpened(opened);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  // After the back button, submitting must make a new sheet, so it needs a new key.
  addEventListener("pageshow", () => {
    keyFor = idempotencyKeys();
  });
  return html("form", { class: "stack", submit, input: storeForm }, element, problem, start);
}
