// The list of a room's unfinished tables, sheets and tournaments.

import { deleteItem } from "../api/items.js";
import { putAway } from "../api/rooms.js";
import { panel } from "../club/layout.js";
import { navigateOnce } from "../play/open-table.js";
import { sayStake } from "../ui/amounts.js";
import { buttonFor } from "../ui/controls.js";
import { html, syncChildren } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/overlays.js";
import { joinWithDots, say, sayDate, sayGameAndRules } from "../words.js";
import { moreButton, openActions } from "./actions.js";
import { openForm } from "./forms.js";
import { sitDownAndGo } from "./go-to-table.js";
import { pathFromRoom } from "./links.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { OpenItem } from "./types.js" */

const KINDS = /** @type {const} */ ({
  table: { page: "/t", symbol: "teacup" },
  sheet: { page: "/sheet", symbol: "sheet" },
  tournament: { page: "/tournament", symbol: "cup" },
});
const MOST_PLAYERS_NAMED = 8;
/** The rest are folded away, so that a club's old sheets do not bury its rules. */
const ROWS_SHOWN = 4;

/** Return the panel, which keeps itself up to date. @param {LiveRoom} live */
export function openItems(live) {
  const [first, rest] = [html("ul", { class: "open-items" }), html("ul", { class: "open-items" })];
  const summary = html("summary");
  const fold = html("details", {}, summary, rest);
  const nothing = html("p", {}, say("room-open.nothing"));
  const element = panel(say("room-open.title"), first, fold, nothing);
  let known = live.room.open;
  const draw = () => {
    const { open } = live.room;
    const sorted = [...open].sort((one, other) => urgency(live, other) - urgency(live, one));
    const rows = sorted.map((item) => row(live, item));
    const folded = rows.splice(ROWS_SHOWN);
    syncChildren(first, rows);
    syncChildren(rest, folded);
    summary.textContent = say("club.older", { count: folded.length });
    fold.hidden = folded.length === 0;
    nothing.hidden = open.length > 0;
    element.hidden = open.length === 0 && live.me !== undefined;
    const added = open.filter((item) => !known.some(({ id }) => id === item.id));
    for (const { opener } of added.filter(({ free_seats }) => free_seats > 0)) {
      announce(say("room-open.has-opened", live.person(opener)));
    }
    known = open;
  };
  live.watch(draw);
  draw();
  return element;
}

/** A table that waits for players comes first, and then the reader's own. @param {LiveRoom} live @param {OpenItem} item */
function urgency(live, item) {
  return 2 * Number(item.free_seats > 0) + Number(playsIn(live, item));
}

/** @param {LiveRoom} live @param {OpenItem} item */
function playsIn({ me }, item) {
  return me !== undefined && item.members.includes(me.id);
}

/** @param {OpenItem} item */
function titleOf({ title, game }) {
  return title || say(`${game}.name`);
}

/** @param {LiveRoom} live @param {OpenItem} item */
function row(live, item) {
  const { id, kind, game, rules, stake, members, free_seats, opened_at } = item;
  const names = members.map((member) => live.person(member).name);
  const players =
    names.length > MOST_PLAYERS_NAMED
      ? say("room-open.players", { count: names.length })
      : names.join(say("list-separator"));
  const free = free_seats > 0 && say("room-open.free-seats", { count: free_seats });
  const details = joinWithDots([
    say(`season.kind.${kind}`),
    sayGameAndRules({ game, options: { rules } }),
    sayDate(1000 * opened_at),
  ]);
  const mayManage = actionsFor(live, item).some(Boolean);
  const manage = () => {
    const latest = live.room.open.find((each) => each.id === id) ?? item;
    openActions(titleOf(latest), actionsFor(live, latest));
  };
  return html(
    "li",
    { "data-question": id },
    html("h3", {}, icon(KINDS[kind].symbol), html("bdi", {}, titleOf(item))),
    html("p", { class: "players" }, html("bdi", {}, players), free && html("strong", {}, free)),
    stake && html("p", { class: "stake" }, sayStake({ game, options: { stake } })),
    html("p", { class: "aside" }, details),
    html(
      "div",
      { class: "button-row" },
      ...waysIn(live, item),
      mayManage && moreButton(titleOf(item), id, manage),
    ),
  );
}

/** Return the buttons that lead to an item. @param {LiveRoom} live @param {OpenItem} item */
function waysIn(live, item) {
  const href = pathFromRoom(live.id, `${KINDS[item.kind].page}/${item.id}`);
  /** @param {string} text */
  const link = (text, kind = "") => html("a", { class: `button ${kind}`, href }, text);
  if (!live.me) return [link(say("waiting.watch"))];
  if (item.kind === "tournament") return [link(say("room-open.open"))];
  if (item.kind === "sheet") return [link(say("room-open.write"))];
  if (playsIn(live, item)) return [link(say("room-open.back"), "primary")];
  if (item.free_seats === 0) return [link(say("waiting.watch"))];
  const onTap = () => navigateOnce(() => sitDownAndGo(live, item.id));
  const sit = buttonFor({ text: say("home.start"), kind: "primary", onTap });
  return [sit, link(say("waiting.watch"))];
}

/** The server has the last word on who may do each. @param {LiveRoom} live @param {OpenItem} item */
function actionsFor(live, item) {
  const isOpener = item.opener === live.me?.id;
  const isPlayer = item.kind !== "tournament" && playsIn(live, item);
  const putAwayAction = {
    text: say("club.put-away.title"),
    about: say("room-open.put-away-about"),
    onTap: () => askToPutAway(live, item),
  };
  const deleteAction = {
    text: say("room-page.delete"),
    about: say("room-open.delete-about"),
    onTap: () => askToDelete(live, item),
  };
  return [
    (live.isKeeper || isOpener || isPlayer) && putAwayAction,
    (live.isKeeper || (isOpener && !item.has_scores)) && deleteAction,
  ];
}

/** @param {LiveRoom} live @param {OpenItem} item */
function askToPutAway(live, item) {
  const form = {
    title: say("room-open.put-away-question", { name: titleOf(item) }),
    content: [
      say("room-open.put-away-about"),
      item.kind === "table" && say("room-open.put-away-ends-play"),
    ],
    action: say("club.put-away.title"),
  };
  openForm(form, () => putAway(live.id, item.id));
}

/** @param {LiveRoom} live @param {OpenItem} item */
function askToDelete(live, item) {
  const form = {
    title: say("room-page.delete-question", { name: titleOf(item) }),
    content: [say("room-open.delete-about"), say("room-page.for-good")],
    action: say("room-page.delete"),
  };
  openForm(form, () => deleteItem(item.kind, item.id, live.token));
}
