// Says where a room has a file's match already, or asks whether one that looks like it is another.

import { html } from "../../ui/dom.js";
import { joinWithDots, say, sayDay } from "../../words.js";
import { matchPath } from "../links.js";

/** @import { Duplicate, FileMatch } from "./types.js" */

const MOST_LISTED = 5;
const ORIGIN_TAG = "#origin";

export class Duplicates {
  element = html("div", { class: "problem", role: "alert" });
  #roomId;
  /** @type {Duplicate[]} */
  #found = [];
  /** @type {Set<string>} The ids that have been asked about for this file. */
  #asked = new Set();
  /** @type {FileMatch | null} */
  #match = null;
  #isAnother = html("input", { type: "checkbox", required: true });

  /** @param {string} roomId */
  constructor(roomId) {
    this.#roomId = roomId;
  }

  get isCertain() {
    return this.#found.some((each) => each.is_certain);
  }

  /** Return the ids of the matches that the member has said are others. */
  dismissed() {
    return this.#isAnother.checked ? [...this.#asked] : [];
  }

  /** @param {FileMatch | null} match @param {Duplicate[]} found */
  show(match, found) {
    if (match !== this.#match) this.#asked.clear();
    this.#match = match;
    this.#found = found;
    this.#isAnother.checked = false;
    if (!match || found.length === 0) {
      this.element.replaceChildren();
      return;
    }
    const parts = this.isCertain ? this.#alreadyHere(match, found[0]) : this.#question(found);
    this.element.replaceChildren(...parts);
  }

  /** @param {FileMatch} match @param {Duplicate} kept */
  #alreadyHere(match, kept) {
    return [
      html("p", {}, html("strong", {}, say("error.bring-in.already-here"))),
      this.#list([kept]),
      ...advice(match, kept).map((words) => html("p", {}, words)),
    ];
  }

  /** @param {Duplicate[]} found */
  #question(found) {
    for (const { id } of found) this.#asked.add(id);
    return [
      html("p", {}, html("strong", {}, say("error.bring-in.may-be-here"))),
      this.#list(found.slice(0, MOST_LISTED)),
      html("p", {}, say("bring-in.if-same")),
      html("label", { class: "is-another" }, this.#isAnother, say("bring-in.is-another")),
    ];
  }

  /** The links open beside the dialog, which keeps its file. @param {Duplicate[]} matches */
  #list(matches) {
    const items = matches.map((match) => {
      const href = matchPath(this.#roomId, match);
      const words = joinWithDots([say(`season.kind.${match.kind}`), sayDay(1000 * match.at)]);
      return html("li", {}, html("a", { href, target: "_blank" }, words));
    });
    return html("ul", {}, ...items);
  }
}

/** Say what to do about a match that the room has. @param {FileMatch} match @param {Duplicate} kept */
function advice(match, kept) {
  const isLonger = kept.kind !== "tournament" && match.length > kept.length;
  const lengths = { file: match.length, room: kept.length };
  if (match.kind === "record") {
    return [isLonger ? say("bring-in.longer-record", lengths) : say("bring-in.same-record")];
  }
  const first = isLonger ? say("bring-in.longer-sheet", lengths) : say("bring-in.same-sheet");
  // A preview knows no day, so it can be certain only by the file's origin.
  const isByOrigin = match.duplicates.some((each) => each.is_certain);
  if (isByOrigin) return [first, say("bring-in.written-over", { tag: ORIGIN_TAG })];
  return [first, say("bring-in.other-day")];
}
