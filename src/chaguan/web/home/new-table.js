// The form for a new table, and the line that describes the table that Play opens.

import { optionFields, revealInvalidField } from "../options/fields.js";
import {
  lastUsedLevelAndPace,
  lastUsedOptions,
  OptionValues,
  quickTable,
  saveLastUsedOptions,
  sayChoice,
  seatCount,
} from "../options/values.js";
import { openTable } from "../play/open-table.js";
import { loadSetting, saveSetting } from "../storage.js";
import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog, showError } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";

/** @import { Game, Menu } from "../api/types.js" */

const TURN_SECONDS = [15, 30, 60, 120, 300];
const CLAIM_SECONDS = [3, 5, 8, 12, 20];

/** More would not fit on a phone's card. */
const MOST_OPTIONS_NAMED = 2;

/** @param {Game} game @param {Menu} menu @param {{withFriends: boolean}} wish */
export async function openNewTableForm(game, menu, { withFriends }) {
  const optionValues = lastUsedOptions(game);
  const usual = lastUsedLevelAndPace(menu);
  const level = select(menu.levels, usual.level, (name) => say(`level.${name}`));
  const levelField = field(say("home.bots"), level, (value) => say(`level-about.${value}`));
  if (!menu.levels.includes("master")) levelField.append(html("small", {}, say("page.no-master")));
  const pace = select(menu.paces, usual.pace, (name) => say(`pace.${name}`));
  const name = html("input", {
    maxlength: 40,
    value: loadSetting("name", ""),
    autocomplete: "nickname",
  });
  const start = html("button", { class: "button primary", type: "submit", form: "new-table" });
  const seatFields = new SeatFields(game, withFriends, () => {
    levelField.hidden = !seatFields.hasBots;
    start.textContent = say(seatFields.hasFriends ? "home.start-inviting" : "home.start");
  });
  const options = await optionFields(game, optionValues, (values) => seatFields.show(values));

  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    for (const [key, control] of Object.entries({ level, pace, name })) {
      saveSetting(key, control.value);
    }
    saveLastUsedOptions(game, optionValues.inForce());
    seatFields.save();
    start.disabled = true;
    try {
      await openTable({
        game: game.name,
        options: optionValues.inForce(),
        pace: pace.value,
        name: name.value,
        ...seatFields.request(level.value),
      });
      dialog.close();
    } catch (error) {
      showError(error);
      start.disabled = false;
    }
  };
  const people = [
    field(say("home.your-name"), name, () => say("home.your-name-about")),
    seatFields.seats,
    levelField,
  ];
  const form = html(
    "form",
    { id: "new-table", submit },
    ...(withFriends ? [...people, ...options] : [...options, ...people]),
    seatFields.amongFriends,
    field(say("home.pace"), pace, () => say("home.pace-about")),
  );
  form.addEventListener("invalid", revealInvalidField, { capture: true });
  const dialog = openDialog("new-table", say(`${game.name}.name`), [form], [start]);
}

/** The part of the form that says who sits where, and what friends agree on. */
class SeatFields {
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
    this.side = select(this.hasSides ? [0, 1] : [], loadSetting(`side.${game.name}`, 0), (seat) =>
      say(`${game.name}.seat.${seat}`),
    );
    const aboutSides = () => say(this.hasFriends ? "seats.host-side" : `${game.name}.seat.about`);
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
    return this.#isFriend.slice(0, Math.max(this.#count - 1, 0));
  }

  get hasFriends() {
    return this.#others.includes(true);
  }

  get hasBots() {
    return this.#others.includes(false);
  }

  /** Show a row for each seat that the options give. @param {Record<string, any>} options */
  show(options) {
    const count = seatCount(this.game, options);
    if (count === this.#count) return;
    this.#count = count;
    while (this.#isFriend.length < count - 1) this.#isFriend.push(this.withFriends);
    this.#rows.replaceChildren(...this.#others.map((_, other) => this.#row(other)));
    this.#refresh();
  }

  /** Return these fields' part of the request for a table. @param {string} level */
  request(level) {
    const seats = this.#others.map((isFriend) => (isFriend ? "human" : level));
    seats.splice(Number(this.side.value), 0, "human");
    if (!this.hasFriends) return { seats };
    const turn_seconds = Number(this.#turn.value) || null;
    const claim_seconds = (this.game.has_claims && Number(this.#claim.value)) || null;
    return { seats, turn_seconds, claim_seconds, hints: this.#hints.checked };
  }

  /** Store these choices for the next form. */
  save() {
    if (!this.hasFriends) {
      saveSetting(`side.${this.game.name}`, Number(this.side.value));
      return;
    }
    saveSetting("turn-seconds", Number(this.#turn.value));
    if (this.game.has_claims) saveSetting("claim-seconds", Number(this.#claim.value));
    saveSetting("hints-among-friends", this.#hints.checked);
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

/** Return a choice of clocks, where 0 is none. @param {number[]} choices @param {number} chosen */
function secondsSelect(choices, chosen) {
  return select(["", ...choices], chosen, (count) => {
    if (count === "") return say("timer.off");
    return count < 120
      ? say("timer.seconds", { count })
      : say("timer.minutes", { count: count / 60 });
  });
}

/** Describe the table that Play opens. @param {Game} game @param {Menu} menu */
export function sayQuickTable(game, menu) {
  const { options } = quickTable(game, menu);
  const { level, pace } = lastUsedLevelAndPace(menu);
  const plain = new OptionValues(game.options, game.quick_options);
  plain.adopt({ rules: options.rules });
  const changes = Object.entries(options)
    .filter(([name, value]) => value !== plain.inForce()[name])
    .map(([name, value]) => say("home.option-is", { name, value: sayChoice(value) }));
  const tooMany = changes.length > MOST_OPTIONS_NAMED;
  return joinWithDots([
    say("home.under-rules", { rules: say(`${game.name}.rules.${options.rules}`) }),
    ...(tooMany ? [say("home.options-changed", { count: changes.length })] : changes),
    say(seatCount(game, options) > 2 ? "home.against-bots" : "page.bot", { level }),
    pace !== "normal" && say("home.at-pace", { pace }),
  ]);
}
