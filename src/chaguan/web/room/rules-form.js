// The forms for a room's set of rules, and for a table under rules that are not kept.

import { fetchMenu } from "../api/http.js";
import { gameFields } from "../club/game-fields.js";
import { LevelField } from "../home/level-field.js";
import { SeatFields } from "../home/seat-fields.js";
import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { askToChange, openForm, titleField } from "./forms.js";
import { openTableAndGo } from "./go-to-table.js";

/** @import { Game } from "../api/types.js" */
/** @import { Choice } from "../club/game-fields.js" */
/** @import { LiveRoom } from "./live-room.js" */
/** @import { Preset, TableRules } from "./types.js" */

/** Add a set of rules, or edit the given one. @param {LiveRoom} live @param {Preset} [preset] */
export async function openRulesForm(live, preset) {
  const title = titleField(
    say("room-rules.name"),
    preset?.name ?? "",
    say("room-rules.name-about"),
  );
  const { element, read } = await tableFields(preset?.table);
  const form = {
    title: say(preset ? "room-rules.edit" : "room-rules.new"),
    content: [title.element, element, preset && say("room-rules.edit-about")],
    action: say("room-page.save"),
  };
  const rules = preset?.id;
  askToChange(live, form, () => {
    return { do: "save-rules", rules, title: title.input.value, table: read() };
  });
}

/** It starts from the usual rules, since a one-off table often differs by little. @param {LiveRoom} live */
export async function openOneOffForm(live) {
  const { element, read } = await tableFields(live.room.presets[0]?.table);
  const form = { title: say("room-play.new.table"), content: [element], action: say("home.start") };
  openForm(form, (keyFor) => {
    const body = { table: read() };
    return openTableAndGo(live, body, keyFor(body));
  });
}

/**
 * Build the fields for a game, its options and its seats. At first every seat is a person's.
 * @param {TableRules} [start]
 */
async function tableFields(start) {
  const menu = await fetchMenu();
  const firstLevel = start?.seats.find((seat) => menu.levels.includes(seat)) ?? "regular";
  const pace = select(menu.paces, start?.pace ?? "normal", (name) => say(`pace.${name}`));
  const paceField = field(say("home.pace"), pace, () => say("home.pace-about"));
  const seating = html("div");
  /** @type {SeatFields} */
  let seats;
  /** @type {LevelField} */
  let level;

  /** @param {Game} game */
  const showSeatsFor = (game) => {
    level = new LevelField(game, menu, firstLevel);
    seats = new SeatFields(game, { withFriends: true, sharesDevice: false }, () => {
      for (const part of [level.element, paceField]) part.hidden = !seats.hasBots;
    });
    if (start?.game === game.name) seats.adopt(start);
    seating.replaceChildren(seats.seats, level.element, paceField, seats.amongFriends);
  };
  /** @param {Choice} choice */
  const onChange = ({ game: name, options }) => {
    const game = /** @type {Game} */ (menu.games.find((each) => each.name === name));
    if (seats?.game !== game) showSeatsFor(game);
    seats.show(options);
    level.showFor(options.rules);
  };
  const rules = await gameFields({
    game: start?.game,
    options: start?.options,
    unfolded: "stake",
    onChange,
  });
  const read = () => {
    const { game, options } = rules.chosen();
    return { game, options, pace: pace.value, ...seats.request(level.control.value, "") };
  };
  return { element: html("div", {}, rules.element, seating), read };
}
