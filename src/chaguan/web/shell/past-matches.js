// The matches in which this browser has finished a deal, for the home page.

import { FileOpener } from "../review/open-file.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { pastSeats, strikeOff } from "./memory.js";
import { buttonFor } from "./overlays.js";
import { saveLink } from "./record.js";
import { say, sayDate, signed } from "./words.js";

/** @import { Seat } from "./memory.js" */

const SHOWN_AT_FIRST = 3;
const SHOWN_BY_EACH_TAP = 24;

export const pastMatches = html("section", { class: "past-matches" });

const opener = new FileOpener();
let shown = SHOWN_AT_FIRST;

export function listPastMatches() {
  const seats = pastSeats();
  const count = seats.length - shown;
  const more = buttonFor({ text: say("past.older", { count }), onTap: showMore });
  const list = html("ul", {}, ...seats.slice(0, shown).map(entry));
  pastMatches.replaceChildren(
    html("header", {}, html("h2", {}, say("past.title")), opener.button),
    opener.news,
    seats.length ? list : html("p", { class: "none" }, say("past.none")),
    ...(count > 0 ? [more] : []),
  );
}

function showMore() {
  const firstNew = pastSeats()[shown];
  shown += SHOWN_BY_EACH_TAP;
  listPastMatches();
  focusOn(firstNew);
}

/** @param {Seat | undefined} seat */
function focusOn(seat) {
  const links = [...pastMatches.querySelectorAll("a")];
  links.find((link) => link.pathname === `/review/${seat?.id}`)?.focus();
}

/** @param {Seat} seat */
function entry(seat) {
  const { id, game, opened } = seat;
  const named = { game: say(`${game}.name`), when: sayDate(opened) };
  const bringBack = () => {
    strikeOff(id, false);
    listPastMatches();
    focusOn(seat);
  };
  // Until the page is left, a match that was removed by a slip can be brought back.
  const remove = () => {
    strikeOff(id, true);
    const button = buttonFor({ text: say("home.bring-back", named), onTap: bringBack });
    item.replaceChildren(button);
    button.focus();
  };
  const item = html(
    "li",
    {},
    html(
      "a",
      { href: `/review/${id}` },
      html("span", { class: "spoken-only" }, say("review.open")),
      html("strong", {}, named.game),
      html("small", {}, named.when),
      html("span", {}, summaryOf(seat).join(" · ")),
    ),
    saveLink(id, tool(say("past.download", named)), icon("download")),
    html("button", { ...tool(say("past.remove", named)), click: remove }, icon("close")),
  );
  return item;
}

/** @param {string} label @returns {Record<string, string>} The attributes of an icon's button. */
function tool(label) {
  return { class: "close", "aria-label": label, title: label };
}

/** @param {Seat} seat */
function summaryOf({ game, seat, retried, lastSeen }) {
  if (!lastSeen) return [];
  const { past_scores, winners, is_over } = lastSeen.match;
  const kind = retried ? say("past.retried") : say(`${game}.rules.${lastSeen.options.rules}`);
  const parts = [kind, say("past.played", { count: past_scores.length })];
  if (typeof seat !== "number") return parts;
  if (is_over && winners.length === 1 && winners[0] === seat) return [...parts, say("past.won")];
  return [...parts, signed(past_scores.reduce((sum, scores) => sum + scores[seat], 0))];
}
