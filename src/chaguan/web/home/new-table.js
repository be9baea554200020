// The form for a new table, and the line that describes the table that Play opens.

import { loadGame } from "../game-client/load.js";
import { optionFields, revealInvalidField } from "../options/fields.js";
import {
  lastUsedLevelAndPace,
  lastUsedOptions,
  levelUnder,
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
import { openDialog, showError } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";
import { LevelField } from "./level-field.js";
import { SeatFields } from "./seat-fields.js";

/** @import { Game, Menu } from "../api/types.js" */

/** More would not fit on a phone's card. */
const MOST_OPTIONS_NAMED = 2;

/** @param {Game} game @param {Menu} menu @param {{withFriends: boolean}} wish */
export async function openNewTableForm(game, menu, { withFriends }) {
  const optionValues = lastUsedOptions(game);
  const usual = lastUsedLevelAndPace(menu);
  const level = new LevelField(game, menu, usual.level);
  const pace = select(menu.paces, usual.pace, (name) => say(`pace.${name}`));
  const name = html("input", {
    maxlength: 40,
    value: loadSetting("name", ""),
    autocomplete: "nickname",
  });
  const start = html("button", { class: "button primary", type: "submit", form: "new-table" });
  const { sharesDevice = false } = await loadGame(game.name);
  const seatFields = new SeatFields(game, { withFriends, sharesDevice }, () => {
    level.element.hidden = !seatFields.hasBots;
    start.textContent = say(seatFields.hasFriends ? "home.start-inviting" : "home.start");
  });
  const options = await optionFields(game, optionValues, (values) => {
    seatFields.show(values);
    level.showFor(values.rules);
  });

  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    saveSetting("level", level.wanted);
    for (const [key, control] of Object.entries({ pace, name })) saveSetting(key, control.value);
    saveLastUsedOptions(game, optionValues.inForce());
    seatFields.save();
    start.disabled = true;
    try {
      await openTable({
        game: game.name,
        options: optionValues.inForce(),
        pace: pace.value,
        name: name.value,
        ...seatFields.request(level.control.value, name.value),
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
    level.element,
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

/** Describe the table that Play opens. @param {Game} game @param {Menu} menu */
export function sayQuickTable(game, menu) {
  const { options } = quickTable(game, menu);
  const { level: wanted, pace } = lastUsedLevelAndPace(menu);
  const level = levelUnder(wanted, game, options.rules);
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
