// The part of the form for a new table that says who sits where, and what friends agree on.

import { pocket } from "../host.js";
import { seatCount } from "../options/values.js";
import { loadSetting, saveSetting } from "../storage.js";
import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words.js";

/** @import { Game } from "../api/types.js" */

/** @typedef {"friend" | "here" | "bot"} Sitter A friend comes by a link. `here` shares the device. */

const TURN_SECONDS = [15, 30, 60, 120, 300];
const CLAIM_SECONDS = [3, 5, 8, 12, 20];

const ICONS = /** @type {const} */ ({ friend: "person", here: "phone", bot: "teacup" });

/** A row of choices for each other seat, and the fields that depend on them. */
export class SeatFields {
  #rows = html("div");
  #legend = html("legend", {}, say("seats.title"));
  seats = html("fieldset", { class: "seat-fields" }, this.#legend, this.#rows);
  #turn = secondsSelect(TURN_SECONDS, loadSetting("turn-seconds", 0));
  #claim = secondsSelect(CLAIM_SECONDS, loadSetting("claim-seconds", 0));
  #hints = html("input", {
    type: "checkbox",
    role: "switch",
    checked: loadSetting("hints-among-friends", false),
  });
  #otherName = html("input", { maxlength: 40, value: loadSetting("other-name", "") });
  #otherNameField = field(say("seats.other-name"), this.#otherName, () => say("seats.here-about"));
  /** @type {Sitter[]} For each other player in turn. It outlasts a change in their number. */
  #sitters = [];
  #count = 0;

  /**
   * @param {Game} game @param {{withFriends: boolean, sharesDevice: boolean}} wish
   * @param {() => void} onChange
   */
  constructor(game, { withFriends, sharesDevice }, onChange) {
    this.game = game;
    const isOffered = { friend: !pocket, here: sharesDevice, bot: true };
    this.offered = /** @type {Sitter[]} */ (Object.keys(ICONS)).filter((each) => isOffered[each]);
    this.usual = withFriends ? this.offered[0] : "bot";
    this.seats.hidden = this.offered.length === 1;
    this.seats.append(this.#otherNameField);
    this.onChange = onChange;
    // Only where one side can have a handicap does it matter which seat is the player's.
    this.hasSides = game.options.some(({ section }) => section === "handicaps");
    this.side = select(this.hasSides ? [0, 1] : [], loadSetting(`side.${game.name}`, 0), (seat) =>
      say(`${game.name}.seat.${seat}`),
    );
    const aboutSides = () => {
      if (this.#isShared) return say("seats.here-side");
      return say(this.hasFriends ? "seats.host-side" : `${game.name}.seat.about`);
    };
    if (this.hasSides) this.seats.append(field(say("home.side"), this.side, aboutSides));
    /** @param {string} on */
    const aboutClaims = (on) => say(on ? "timer.claim-on" : "timer.claim-off");
    this.amongFriends = html(
      "div",
      {},
      field(say("hints.allow"), this.#hints, () => say("hints.allow-about")),
      field(say("timer.turn"), this.#turn, (on) => say(on ? "timer.turn-on" : "timer.turn-off")),
      game.has_claims && field(say("timer.claim"), this.#claim, aboutClaims),
    );
  }

  get #others() {
    return this.#sitters.slice(0, Math.max(this.#count - 1, 0));
  }

  get hasFriends() {
    return this.#others.includes("friend");
  }

  get #isShared() {
    return this.#others.includes("here");
  }

  get hasBots() {
    return this.#others.includes("bot");
  }

  /**
   * Start from the choices of an earlier request. Call it before `show`.
   * @param {import("../room/types.js").TableRules} request
   */
  adopt({ seats, turn_seconds, claim_seconds, hints }) {
    const own = seats.indexOf("human");
    const others = seats.filter((_, seat) => seat !== own);
    this.#sitters = others.map((kind) => (kind === "human" ? "friend" : "bot"));
    if (this.hasSides) this.side.value = String(own);
    this.#hints.checked = hints;
    chooseSeconds(this.#turn, turn_seconds);
    chooseSeconds(this.#claim, claim_seconds);
  }

  /** Show a row for each seat that the options give. @param {Record<string, any>} options */
  show(options) {
    const count = seatCount(this.game, options);
    if (count === this.#count) return;
    this.#count = count;
    while (this.#sitters.length < count - 1) this.#sitters.push(this.usual);
    this.#rows.replaceChildren(...this.#others.map((_, other) => this.#row(other)));
    this.#refresh();
  }

  /**
   * Return these fields' part of the request for a table.
   * @param {string} level @param {string} name
   */
  request(level, name) {
    const seats = this.#others.map((sitter) => (sitter === "bot" ? level : "human"));
    seats.splice(Number(this.side.value), 0, "human");
    if (this.#isShared) {
      // Neither can be called "You".
      const names = [name, this.#otherName.value].map(
        (typed, seat) => typed.trim() || this.#nameOfSeat(seat),
      );
      return { seats, name: names[0], otherName: names[1], hints: true };
    }
    if (!this.hasFriends) return { seats };
    const turn_seconds = Number(this.#turn.value) || null;
    const claim_seconds = (this.game.has_claims && Number(this.#claim.value)) || null;
    return { seats, turn_seconds, claim_seconds, hints: this.#hints.checked };
  }

  /** Store these choices for the next form. */
  save() {
    if (this.#isShared) {
      saveSetting("other-name", this.#otherName.value);
      return;
    }
    if (!this.hasFriends) {
      saveSetting(`side.${this.game.name}`, Number(this.side.value));
      return;
    }
    saveSetting("turn-seconds", Number(this.#turn.value));
    if (this.game.has_claims) saveSetting("claim-seconds", Number(this.#claim.value));
    saveSetting("hints-among-friends", this.#hints.checked);
  }

  /** @param {number} seat */
  #nameOfSeat(seat) {
    if (this.hasSides) return say(`${this.game.name}.seat.${seat}`);
    return say("player", { number: seat + 1 });
  }

  /** @param {number} other */
  #row(other) {
    const name = this.hasSides ? say("seats.other-side") : say("player", { number: other + 2 });
    const choices = this.offered.map((sitter) => {
      const change = () => {
        this.#sitters[other] = sitter;
        this.#refresh();
      };
      const checked = sitter === this.#sitters[other];
      return html(
        "label",
        {},
        html("input", { type: "radio", name: `seat-${other}`, checked, change }),
        icon(ICONS[sitter]),
        say(`seats.${sitter}`),
      );
    });
    const attributes = { class: "seat-choice", role: "radiogroup", "aria-label": name };
    return html("div", attributes, html("span", {}, name), ...choices);
  }

  #refresh() {
    this.amongFriends.hidden = !this.hasFriends;
    this.#otherNameField.hidden = !this.#isShared;
    // Whoever opens a table takes its first human seat.
    this.side.disabled = this.hasFriends || this.#isShared;
    if (this.side.disabled) this.side.selectedIndex = 0;
    this.side.dispatchEvent(new Event("input"));
    this.onChange();
  }
}

/** @param {HTMLSelectElement} control @param {number | null} seconds */
function chooseSeconds(control, seconds) {
  control.value = String(seconds ?? "");
  control.dispatchEvent(new Event("input"));
}

/** Return a choice of clocks, where 0 is none. @param {number[]} choices @param {number} chosen */
function secondsSelect(choices, chosen) {
  return select(["", ...choices], chosen, (count) => {
    if (count === "") return say("timer.off");
    return count < 120
      ? say("timer.seconds", { count })
      : say("timer.minutes", { count: count / 60 });
  });
}
