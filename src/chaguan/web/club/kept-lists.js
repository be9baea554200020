// The sheets and tournaments that this browser has opened, for the club's front page.

import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, say, sayDate, sayGameAndRules } from "../words.js";
import { panel } from "./frame.js";
import { pathTo, placeOf, remember, remembered } from "./keys.js";

/** @import { Kept, Kind } from "./keys.js" */

/** The others are folded away. */
const SHOWN = 3;

export function keptLists() {
  return [list("tournament", say("club.your-tournaments")), list("sheet", say("club.your-sheets"))];
}

/** @param {Kind} kind @param {string} title */
function list(kind, title) {
  const rows = remembered(kind).map(row);
  if (rows.length === 0) return "";
  const older = rows.splice(SHOWN);
  const summary = html("summary", {}, say("club.older", { count: older.length }));
  const fold = older.length > 0 && html("details", {}, summary, html("ul", {}, ...older));
  return panel(title, html("ul", {}, ...rows), fold);
}

/** @param {Kept} kept A tournament's sheets share its title, and are told apart by their place. */
export function nameInLists({ id, game, title, players }) {
  const place = placeOf(id);
  if (place) return joinWithDots([say("tournament.place", place), title]);
  return title || players?.join(say("list-separator")) || say(`${game}.name`);
}

/** @param {Kept} kept */
function row(kept) {
  const { kind, id, game = "", options, token, is_over, opened } = kept;
  const name = nameInLists(kept);
  const state = [is_over && say("sheet-page.finished"), !token && say("sheet-page.following")];
  const link = html(
    "a",
    { href: pathTo(kind, id) },
    html("bdi", {}, name),
    html(
      "small",
      {},
      joinWithDots([sayDate(opened), sayGameAndRules({ game, options }), ...state]),
    ),
  );
  // Its key is kept, and until the page is left it can be brought back.
  const unlist = () => {
    remember(kind, id, { isUnlisted: true });
    const button = buttonFor({ text: say("home.bring-back", { game: name }), onTap: relist });
    item.replaceChildren(button);
    button.focus();
  };
  const relist = () => {
    remember(kind, id, {});
    item.replaceChildren(link, remove);
    link.focus();
  };
  const label = say("home.forget", { game: name });
  const remove = html(
    "button",
    { class: "close", "aria-label": label, click: unlist },
    icon("close"),
  );
  const item = html("li", {}, link, remove);
  return item;
}
