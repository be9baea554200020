// The part of the new-table form that says who sits where, and what friends agree on.

import { html } from "./dom.js";
import { field, select } from "./fields.js";
import { icon } from "./icons.js";
import { keepSetting, setting } from "./memory.js";
import { seatCount } from "./options.js";
import { say } from "./words.js";

/** @import { Game } from "./new-table.js" */

const TURN_SECONDS = [15, 30, 60, 120, 300];
const CLAIM_SECONDS = [3, 5, 8, 12, 20];

export class SeatFields {
  #rows = html("div");
  seats = html("fieldset", { class: "who" }, html("legend", {}, say("seats.title")), this.#rows);
  #turn = secondsSelect(TURN_SECONDS, setting("turn-seconds", 0));
  #claim = secondsSelect(CLAIM_SECONDS, setting("claim-seconds", 0));
  #hints = html("input", {
    type: "checkbox",
    role: "switch",
    checked: setting("hints-among-friends", false),
  });
  /** @type {boolean[]} For each other player in turn. It outlasts a change in their number. */
  #isFriend = [];
  #count = 0;

  /** @param {Game} game @param {boolean} withFriends @param {() => void} onChange */
  constructor(game, withFriends, onChange) {
    this.game = game;
    this.withFriends = withFriends;
    this.onChange = onChange;
    // Only where one side can have a handicap does it matter which seat is the player's.
    this.hasSides = game.options.some(({ section }) => section === "handicaps");
    this.side = select(this.hasSides ? [0, 1] : [], setting(`side.${game.name}`, 0), (seat) =>
      say(`${game.name}.seat.${seat}`),
    );
    const aboutSides = () => say(this.hasFriends ? "seats.host-side" : `${game.name}.seat.about`);
    if (this.hasSides) this.seats.append(field(say("home.side"), this.side, aboutSides));
    this.amongFriends = html(
      "div",
      {},
      field(say("hints.allow"), this.#hints, () => say("hints.allow-about")),
      field(say("timer.turn"), this.#turn, (on) => say(on ? "timer.turn-on" : "timer.turn-off")),
      game.has_claims &&
        field(say("timer.claim"), this.#claim, (on) =>
          say(on ? "timer.claim-on" : "timer.claim-off"),
        ),
    );
  }

  get #others() {
    return this.#isFriend.slice(0, Math.max(this.#count - 1, 0));
  }

  get hasFriends() {
    return this.#others.includes(true);
  }

  get hasBots() {
    return this.#others.includes(false);
  }

  /** @param {Record<string, any>} options Those in force, for one may say how many play. */
  show(options) {
    const count = seatCount(this.game, options);
    if (count === this.#count) return;
    this.#count = count;
    while (this.#isFriend.length < count - 1) this.#isFriend.push(this.withFriends);
    this.#rows.replaceChildren(...this.#others.map((_, other) => this.#row(other)));
    this.#refresh();
  }

  /** @param {string} level @returns These fields of the request for a table. */
  request(level) {
    const seats = this.#others.map((isFriend) => (isFriend ? "human" : level));
    seats.splice(Number(this.side.value), 0, "human");
    if (!this.hasFriends) return { seats };
    const turn_seconds = Number(this.#turn.value) || null;
    const claim_seconds = (this.game.has_claims && Number(this.#claim.value)) || null;
    return { seats, turn_seconds, claim_seconds, hints: this.#hints.checked };
  }

  /** Remember these choices for the next form. */
  keep() {
    if (!this.hasFriends) {
      keepSetting(`side.${this.game.name}`, Number(this.side.value));
      return;
    }
    keepSetting("turn-seconds", Number(this.#turn.value));
    if (this.game.has_claims) keepSetting("claim-seconds", Number(this.#claim.value));
    keepSetting("hints-among-friends", this.#hints.checked);
  }

  /** @param {number} other */
  #row(other) {
    const name = this.hasSides ? say("seats.other-side") : say("player", { number: other + 2 });
    const choices = [true, false].map((isFriend) => {
      const change = () => {
        this.#isFriend[other] = isFriend;
        this.#refresh();
      };
      const checked = isFriend === this.#isFriend[other];
      return html(
        "label",
        {},
        html("input", { type: "radio", name: `seat-${other}`, checked, change }),
        icon(isFriend ? "person" : "teacup"),
        say(isFriend ? "seats.friend" : "seats.bot"),
      );
    });
    const attributes = { class: "seat-choice", role: "radiogroup", "aria-label": name };
    return html("div", attributes, html("span", {}, name), ...choices);
  }

  #refresh() {
    this.amongFriends.hidden = !this.hasFriends;
    // Whoever opens a table takes its first human seat.
    this.side.disabled = this.hasFriends;
    if (this.hasFriends) this.side.selectedIndex = 0;
    this.side.dispatchEvent(new Event("input"));
    this.onChange();
  }
}

/** @param {number[]} choices @param {number} chosen 0 for no clock. */
function secondsSelect(choices, chosen) {
  return select(["", ...choices], chosen, (count) => {
    if (count === "") return say("timer.off");
    return count < 120
      ? say("timer.seconds", { count })
      : say("timer.minutes", { count: count / 60 });
  });
}
