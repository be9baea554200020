// The club's front page, /club: a new score sheet, and all else that is for play with real tiles.

import { sayFailure } from "../api/http.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { openSheetButton } from "./files.js";
import { frame, panel } from "./frame.js";
import { keptLists } from "./kept-lists.js";
import { pathTo } from "./keys.js";
import { newSheetForm } from "./new-sheet.js";
import { waysIn } from "./ways-in.js";

/** @param {{id: string, token: string}} opened */
function goToSheet({ id, token }) {
  location.assign(pathTo("sheet", id, token));
}

const { main, retitle } = frame(say("club.name"));
retitle(say("club.name"), say("club.with-real-tiles"));
const start = panel(say("club.new-sheet"));
start.classList.add("new-sheet");
const lists = html("div", { class: "kept-lists" }, ...keptLists());
const about = html("p", { class: "aside" }, say("club.file-about"));
const file = panel(undefined, openSheetButton({ onOpened: goToSheet }), about);
const others = html("div", { class: "others" }, waysIn("calculator", "tournament"), file);
main.append(lists, start);

// The back button can bring this page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && lists.replaceChildren(...keptLists()));

// What lies below the form waits for it, or it would be pushed from under a finger.
newSheetForm(goToSheet)
  .catch((error) => html("p", { class: "problem", role: "alert" }, sayFailure(error)))
  .then((form) => {
    start.append(form);
    main.append(others);
  });
