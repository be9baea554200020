// The form for a table with chosen options. Its fields come from the game's own declaration.

import { html } from "./dom.js";
import { field, select } from "./fields.js";
import { keepSetting, setting } from "./memory.js";
import { openTable } from "./opening.js";
import { optionFields, unfold } from "./option-fields.js";
import { openDialog, showError } from "./overlays.js";
import { usualLevelAndPace } from "./quick-table.js";
import { SeatFields } from "./seat-fields.js";
import { keepUsualSettings, usualSettings } from "./usual-options.js";
import { say } from "./words.js";

/** @import { Exhibit } from "./exhibition.js" */
/** @import { Option } from "./options.js" */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number | string} seats How many, or the name of the option that says.
 * @property {boolean} has_claims
 * @property {string[]} rule_sets
 * @property {Option[]} options
 * @property {Record<string, any>} quick_options
 * @property {Record<string, string>} first_rules By language, where it is not the default.
 * @property {Exhibit[]} exhibits
 */

/** @typedef {{games: Game[], levels: string[], paces: string[], phrases: string[]}} Menu */
/** @typedef {{element: HTMLElement, show: (values: Record<string, any>) => void}} Field */

/** @param {Game} game @param {Menu} menu @param {{withFriends: boolean}} wish */
export async function openNewTableForm(game, menu, { withFriends }) {
  const settings = usualSettings(game);
  const usual = usualLevelAndPace(menu);
  const level = select(menu.levels, usual.level, (name) => say(`level.${name}`));
  const levelField = field(say("home.bots"), level, (value) => say(`level-about.${value}`));
  if (!menu.levels.includes("master")) levelField.append(html("small", {}, say("page.no-master")));
  const pace = select(menu.paces, usual.pace, (name) => say(`pace.${name}`));
  const name = html("input", {
    maxlength: 40,
    value: setting("name", ""),
    autocomplete: "nickname",
  });
  const start = html("button", { class: "button primary", type: "submit", form: "new-table" });
  const who = new SeatFields(game, withFriends, () => {
    levelField.hidden = !who.hasBots;
    start.textContent = say(who.hasFriends ? "home.start-inviting" : "home.start");
  });
  const options = await optionFields(game, settings, (values) => who.show(values));

  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    for (const [key, control] of Object.entries({ level, pace, name })) {
      keepSetting(key, control.value);
    }
    keepUsualSettings(game, settings.inForce());
    who.keep();
    start.disabled = true;
    try {
      await openTable({
        game: game.name,
        options: settings.inForce(),
        pace: pace.value,
        name: name.value,
        ...who.request(level.value),
      });
      dialog.close();
    } catch (error) {
      showError(error);
      start.disabled = false;
    }
  };
  const people = [
    field(say("home.your-name"), name, () => say("home.your-name-about")),
    who.seats,
    levelField,
  ];
  const form = html(
    "form",
    { id: "new-table", submit },
    ...(withFriends ? [...people, ...options] : [...options, ...people]),
    who.amongFriends,
    field(say("home.pace"), pace, () => say("home.pace-about")),
  );
  form.addEventListener("invalid", unfold, { capture: true });
  const dialog = openDialog("new-table", say(`${game.name}.name`), [form], [start]);
}
