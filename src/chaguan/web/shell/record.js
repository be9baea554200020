// The ways from a table to its record: the review of a deal, and a file to save.

import { call } from "./api.js";
import { html } from "./dom.js";
import { showError } from "./overlays.js";
import { say } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Table } from "./types.js" */

/**
 * While friends or a clock are waiting, the table stays open behind the review. Otherwise it
 * only pauses.
 * @param {Table} table @param {number} deal @param {string} looks @param {Child[]} words
 */
export function reviewLink({ id, seat, status, players, turn_seconds }, deal, looks, ...words) {
  const people = players.filter(({ kind }) => kind === "human");
  const mustStay = people.length > 1 || (status === "playing" && turn_seconds !== null);
  const href = `/review/${id}?deal=${deal}${seat === null ? "" : `&seat=${seat}`}`;
  return html("a", { class: looks, href, target: mustStay && "_blank" }, ...words);
}

/** @param {Pick<Table, "id">} table */
export function saveButton({ id }) {
  return saveLink(id, { class: "button" }, say("page.save-record"));
}

/**
 * A link to a table's record. It has a real address, since a chat app's browser saves no `blob:`.
 * @param {string} id @param {Attributes} attributes @param {Child} content
 */
export function saveLink(id, attributes, content) {
  // A browser does not say why a download has failed, so the page asks after the table itself.
  const click = () => call(`/tables/${id}`).catch(showError);
  return html("a", { ...attributes, href: `/review/${id}/record`, download: true, click }, content);
}
