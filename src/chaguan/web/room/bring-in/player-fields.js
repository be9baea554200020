// Asks which member of the room each of a file's players is.

import { html } from "../../ui/dom.js";
import { formatNumber, say } from "../../words.js";
import { nameField } from "../forms.js";
import { byName } from "../names.js";

/** @import { LiveRoom } from "../live-room.js" */
/** @import { FilePlayer } from "./types.js" */

/** @typedef {number | string | null} Who A member's number, a new guest's name, or a bot. */
/** @typedef {{element: HTMLElement, total: HTMLElement, chosen: () => Who}} Row */

const NEW_GUEST = "guest";

export class PlayerFields {
  element = html("fieldset", { class: "players" });
  #live;
  /** @type {Row[]} */
  #rows = [];
  /** The players whom the rows were drawn for. */
  #drawn = "";

  /** @param {LiveRoom} live */
  constructor(live) {
    this.#live = live;
  }

  /** Show a preview's players. The answers stay while their names do. @param {FilePlayer[]} players */
  show(players) {
    const names = JSON.stringify(players.map(({ label, is_bot }) => [label, is_bot]));
    if (names !== this.#drawn) {
      this.#drawn = names;
      this.#rows = players.map((player) => this.#row(player));
      const people = players.filter((player) => !player.is_bot).length;
      const note = people === 1 ? "bring-in.alone" : "bring-in.with-bots";
      this.element.replaceChildren(
        html("legend", {}, say("bring-in.who")),
        ...this.#rows.map((row) => row.element),
        people < players.length ? html("p", { class: "aside" }, say(note)) : "",
      );
    }
    for (const [place, { total }] of players.entries()) {
      this.#rows[place].total.textContent = say("bring-in.total", { total: formatNumber(total) });
    }
  }

  chosen() {
    return this.#rows.map((row) => row.chosen());
  }

  /** @param {FilePlayer} player @returns {Row} */
  #row({ name, label, is_bot, member }) {
    const total = html("small", { class: "total" });
    const caption = html("span", {}, html("bdi", {}, label), " ", total);
    if (is_bot) {
      const element = html(
        "p",
        { class: "field" },
        caption,
        html("small", {}, say("bring-in.bot")),
      );
      return { element, total, chosen: () => null };
    }
    const menu = this.#menu(label);
    // A name that nobody has may be a member's nickname, so a guest is never made unasked.
    menu.value = String(member ?? "");
    const guest = nameField(say("bring-in.guest-name"), name ?? "");
    const showGuest = () => {
      guest.element.hidden = menu.value !== NEW_GUEST;
      guest.input.disabled = guest.element.hidden;
    };
    menu.addEventListener("change", showGuest);
    showGuest();
    const element = html(
      "div",
      {},
      html("label", { class: "field" }, caption, menu),
      guest.element,
    );
    const chosen = () => (menu.value === NEW_GUEST ? guest.input.value : Number(menu.value));
    return { element, total, chosen };
  }

  /** @param {string} label */
  #menu(label) {
    const members = byName(this.#live.present);
    return html(
      "select",
      { required: true, "aria-label": say("bring-in.who-is", { name: label }) },
      html("option", { value: "" }, say("room-page.choose")),
      html("option", { value: NEW_GUEST }, say("bring-in.new-guest")),
      ...members.map(({ id, name }) => html("option", { value: id }, name)),
    );
  }
}
