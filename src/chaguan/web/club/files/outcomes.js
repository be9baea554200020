// What a preview comes to, in large type: its players, or their totals.

import { html } from "../../ui/dom.js";
import { say } from "../../words.js";

/** @import { Preview } from "./upload.js" */

/**
 * Where the rows can be read in several ways, each is offered with what it comes to.
 * @param {Preview} preview @param {(reading: string) => void} onChosen
 * @returns {HTMLElement[]}
 */
export function outcomesOf({ outcomes, reading, remarks }, onChosen) {
  /** @type {HTMLElement[]} */
  const about = remarks.map((remark) => html("p", { dir: "auto" }, remark));
  const offered = Object.entries(outcomes);
  /** @param {(typeof offered)[number]} each */
  const choiceOf = ([name, { players, totals }]) => {
    const radio = { type: "radio", name: "reading", checked: name === reading };
    return html(
      "label",
      { class: "file-reading" },
      html("input", { ...radio, change: () => onChosen(name) }),
      say(`files.reading.${name}`),
      totals.length > 0 ? totalsOf(players, totals) : countOf(players),
    );
  };
  if (offered.length > 1) {
    const legend = html("legend", {}, say("files.how-to-read"));
    about.push(html("fieldset", { class: "file-readings" }, legend, ...offered.map(choiceOf)));
  }
  if (!reading) return about;
  const { players, totals } = outcomes[reading];
  if (totals.length > 0) return offered.length > 1 ? about : [...about, totalsOf(players, totals)];
  if (players.length === 0) return about;
  const names = players.map((name) => html("li", {}, html("bdi", {}, name)));
  const list = { class: "file-players", tabindex: 0, "aria-label": say("files.paste") };
  return [...about, ...(offered.length > 1 ? [] : [countOf(players)]), html("ol", list, ...names)];
}

/** @param {string[]} players */
function countOf(players) {
  return html("strong", { class: "file-count" }, say("files.found", { count: players.length }));
}

/** @param {string[]} players @param {number[]} totals */
function totalsOf(players, totals) {
  const cells = players.map((name, seat) => {
    const total = String(totals[seat]).replace("-", "−");
    return html("span", {}, html("bdi", {}, name), " ", html("strong", {}, total));
  });
  const group = { class: "file-totals", role: "group", "aria-label": say("files.totals") };
  return html("span", group, ...cells);
}
