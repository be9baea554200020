// Choosing one of a room's seasons, from a menu or by the address.

import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { seasonName } from "./format.js";

/** @import { LiveRoom } from "../room/live-room.js" */

/**
 * Draw a menu of the room's seasons, the newest first, if it has more than one.
 * @param {LiveRoom} live @param {number} chosen @param {(number: number) => void} onChoose
 */
export function seasonMenu({ room }, chosen, onChoose) {
  if (room.seasons.length === 1) return undefined;
  const options = room.seasons.map((season) => {
    const name = seasonName(season);
    const text = season.ended_at === null ? say("season.current", { name }) : name;
    return html("option", { value: season.number, selected: season.number === chosen }, text);
  });
  const attributes = { class: "choice", "aria-label": say("season.name"), "data-key": "season" };
  const menu = html("select", attributes, ...options.reverse());
  menu.addEventListener("change", () => onChoose(Number(menu.value)));
  return menu;
}

/**
 * Read a season's number from an address. One that the room does not have gives undefined.
 * @param {LiveRoom} live @param {URLSearchParams} query
 */
export function seasonInQuery({ room }, query) {
  return room.seasons[Number(query.get("season")) - 1]?.number;
}
