// "Why can't I…?": the questions that a player may have now, as the server answers them.

import { call } from "./api.js";
import { html } from "./dom.js";
import { openInPassing, showError } from "./overlays.js";
import { namesAt } from "./players.js";
import { say } from "./words.js";

/** @import { Paragraph, Table } from "./types.js" */

/** @param {Table} table @param {string | null} token */
export async function openWhy(table, token) {
  try {
    /** @type {{doubts: {question: Paragraph, answer: Paragraph}[]}} */
    const { doubts } = await call(`/tables/${table.id}/why`, { token });
    const names = namesAt(table);
    const entries = doubts.flatMap(({ question, answer }) => [
      html("dt", {}, say(question.key, question.values, names)),
      html("dd", {}, say(answer.key, answer.values, names)),
    ]);
    const more = html("p", { class: "gestures" }, say("page.why-more"));
    openInPassing("why", say("page.why-in-full"), [html("dl", {}, ...entries), more], []);
  } catch (error) {
    showError(error);
  }
}
