// The tab's title, which calls a player who is looking at something else.

import { say } from "./words.js";

/** @import { Table } from "./types.js" */

/** @type {Table | undefined} */
let shown;

/** @param {Table} table */
export function showInTitle(table) {
  shown = table;
  const title = say("page.title", { game: say(`${table.game}.name`) });
  const wanted = document.hidden && table.prompt ? say("page.your-turn", { title }) : title;
  if (document.title !== wanted) document.title = wanted;
}

document.addEventListener("visibilitychange", () => shown && showInTitle(shown));
