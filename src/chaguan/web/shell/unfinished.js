// The matches that this browser has begun and not finished, for the home page.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { language } from "./language.js";
import { unfinishedSeats, unlistSeat } from "./memory.js";
import { progress } from "./score.js";
import { say } from "./words.js";

/** @import { Seat } from "./memory.js" */

export const unfinished = html("section", { class: "unfinished" });

export function listUnfinished() {
  const matches = unfinishedSeats().map(entry);
  const content = [html("h2", {}, say("home.go-on")), html("ul", {}, ...matches)];
  unfinished.replaceChildren(...(matches.length ? content : []));
}

/** @param {Seat} seat */
function entry({ id, game, opened, lastSeen }) {
  const name = say(`${game}.name`);
  const when = new Date(opened).toLocaleString(language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const standing = lastSeen && [
    say(`${game}.rules.${lastSeen.options.rules}`),
    progress({ game, ...lastSeen }, lastSeen)[0],
  ];
  const forget = () => {
    unlistSeat(id);
    listUnfinished();
  };
  const label = say("home.forget", { game: name });
  return html(
    "li",
    {},
    html(
      "a",
      { href: `/t/${id}` },
      html("strong", {}, name),
      html("small", {}, when),
      html("span", {}, standing?.join(" · ")),
    ),
    html("button", { class: "close", "aria-label": label, click: forget }, icon("close")),
  );
}
