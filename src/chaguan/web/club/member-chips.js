// A room's members as chips, so that a sheet's or a tournament's players are tapped and not typed.

import { lastPlayersSetting } from "../room/forget.js";
import { byName, presentMembers } from "../room/names.js";
import { loadSetting, saveSetting } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { isSameName } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Member, Room } from "../room/types.js" */

/** The members after so many are folded away. */
const CHIPS_SHOWN = 16;

/** Remember who plays, to offer them first next time. @param {Room} room @param {string[]} names */
export function rememberPlayers(room, names) {
  const playing = presentMembers(room).filter(({ name }) => isAmong(name, names));
  const numbers = playing.map(({ id }) => id);
  saveSetting(lastPlayersSetting(room.id), numbers);
}

/** List the last players and those who are here now first, and guests last. @param {Room} room */
function likeliestFirst(room) {
  /** @type {number[]} */
  const last = loadSetting(lastPlayersSetting(room.id), []);
  /** @param {Member} member */
  const rank = ({ id, role }) => {
    if (last.includes(id)) return 0;
    if (id === room.me || room.here.includes(id)) return 1;
    return role === "guest" ? 3 : 2;
  };
  return byName(presentMembers(room)).sort((one, other) => rank(one) - rank(other));
}

/** @param {string} name @param {string[]} names */
export function isAmong(name, names) {
  return names.some((other) => isSameName(name, other));
}

/** Say which of these names would become guests, or "". @param {Room} room @param {string[]} names */
export function sayGuests(room, names) {
  const known = presentMembers(room).map(({ name }) => name);
  const unknown = names.filter((name) => name && !isAmong(name, known));
  return unknown.length > 0 ? say("club.members.guests", { names: unknown }) : "";
}

/**
 * Draw a checkbox for each member, whose value is their name.
 * @param {Room} room @param {string[]} [taken] The names to leave out.
 */
export function memberChips(room, taken = []) {
  const members = likeliestFirst(room).filter(({ name }) => !isAmong(name, taken));
  const boxes = members.map(({ name }) => html("input", { type: "checkbox", value: name }));
  const chips = boxes.map((box) =>
    html("label", { class: "chip" }, box, html("bdi", {}, box.value)),
  );
  const folded = chips.splice(CHIPS_SHOWN);
  const summary = html("summary", {}, say("club.members.more", { count: folded.length }));
  const rest = html("details", {}, summary, html("div", { class: "member-grid" }, ...folded));
  const element = html(
    "div",
    { class: "member-chips stack", role: "group", "aria-label": say("club.members.title") },
    html("div", { class: "member-grid" }, ...chips),
    folded.length > 0 && rest,
  );
  return { element, boxes, rest };
}

/**
 * Draw the members to tick for a tournament. `withTyped(typed)` returns their names and those typed.
 * @param {Room} room @param {string[]} [taken] The names of those who play in it already.
 */
export function memberChecklist(room, taken) {
  const { element, boxes, rest } = memberChips(room, taken);
  const tickAll = () => {
    const areAllTicked = boxes.every(({ checked }) => checked);
    for (const box of boxes) box.checked = !areAllTicked;
    rest.open = true;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  };
  element.prepend(html("strong", {}, say("club.members.title")));
  if (!taken) element.append(buttonFor({ text: say("club.members.all-or-none"), onTap: tickAll }));
  element.hidden = boxes.length === 0;
  /** @param {string[]} typed */
  const withTyped = (typed) => {
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    return [...ticked.filter((name) => !isAmong(name, typed)), ...typed];
  };
  return { element, withTyped };
}
