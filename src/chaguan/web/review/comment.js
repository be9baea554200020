// What is said of one step: what has just happened, and what the coach makes of the next move.

import { html } from "../ui/dom.js";
import { formatSigned, say, sayCoachReason, sayEvent, sayEventReasons } from "../words.js";
import { lossOf } from "./wording.js";

/** @import { View } from "../api/types.js" */
/** @import { GameCoach } from "../game-client/types.js" */
/** @import { Placed } from "./review.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Play } from "./types.js" */

/** @param {Timeline} timeline @param {number} step */
export function news(timeline, step) {
  const { names, steps } = timeline;
  const lines = steps[step].events.flatMap((event) => [
    html("span", {}, sayEvent(event, names)),
    ...sayEventReasons(event, names).map((reason) => html("small", {}, reason)),
  ]);
  return html("p", { class: "happened" }, ...lines);
}

/** @param {Timeline} timeline */
export function ending({ result, names }) {
  const scores = result.scores.map((score, seat) =>
    html("li", {}, html("bdi", {}, names[seat]), " ", html("strong", {}, formatSigned(score))),
  );
  return html("ul", { class: "scores-line" }, ...scores);
}

/**
 * @param {Placed} note @param {View} view @param {GameCoach} advice
 * @param {{names: string[], isWorstOfMatch: boolean}} about
 */
export function judgement(note, view, advice, { names, isWorstOfMatch }) {
  /** @param {Play} play @param {"played" | "best" | "near"} role @param {string} badge */
  const row = (play, role, badge) => {
    const { text, pieces } = advice.describe(play.action, view);
    const pictured = html("span", { class: "pieces", "aria-hidden": "true" }, ...pieces);
    return html(
      "li",
      { class: badge },
      pieces.length > 0 && pictured,
      html("strong", {}, say(`review.${role}`, { action: text })),
      html("span", { class: "reason" }, sayCoachReason(play.reason, names)),
    );
  };
  const { played, best, is_mistake } = note;
  const rows = [];
  if (best && is_mistake) {
    rows.push(row(played, "played", "faulted"), row(best, "best", "sound"));
  } else {
    rows.push(row(played, "played", "sound"), best && row(best, "near", ""));
  }
  return html(
    "div",
    { class: "judgement" },
    html("h2", { class: is_mistake && "faulted" }, verdictOn(note, view.game, isWorstOfMatch)),
    html("ul", {}, ...rows),
  );
}

/** @param {Placed} note @param {string} game @param {boolean} isWorstOfMatch */
function verdictOn(note, game, isWorstOfMatch) {
  if (!note.is_mistake) return say(note.best ? "review.close" : "review.as-good");
  const rank = isWorstOfMatch ? "match" : (note.rank ?? "lesser");
  return say("review.mistake", { rank, loss: lossOf(note), game });
}
