// The dialog of a player's own settings, under those parts that belong to the table.

import { html } from "./dom.js";
import { field, select } from "./fields.js";
import { LANGUAGES, language, switchLanguage } from "./language.js";
import { openDialog } from "./overlays.js";
import { AT_EVERY_TABLE, prefer, preference, SWITCHES } from "./preferences.js";
import { say } from "./words.js";

/** @import { Switch } from "./preferences.js" */

export function languageSwitch() {
  const control = select(Object.keys(LANGUAGES), language, (tag) => LANGUAGES[tag]);
  control.className = "language-switch";
  control.ariaLabel = say("settings.language");
  for (const option of control.options) option.lang = option.value;
  control.addEventListener("change", () => switchLanguage(control.value));
  return control;
}

/**
 * @param {() => void} onChange @param {Element[]} [ofTheTable] Its links and its pace.
 * @param {Switch[]} [more] The hints and helps that this table has.
 */
export function openSettings(onChange, ofTheTable = [], more = []) {
  const switches = /** @type {Switch[]} */ (Object.keys(SWITCHES)).map((name) => {
    if (!AT_EVERY_TABLE.includes(name) && !more.includes(name)) return false;
    const control = html("input", { type: "checkbox", role: "switch", checked: preference(name) });
    control.addEventListener("change", () => {
      prefer(name, control.checked);
      onChange();
    });
    return field(say(`settings.${name}`), control, () => say(`settings-about.${name}`));
  });
  const content = [
    ...ofTheTable,
    field(say("settings.language"), languageSwitch(), () => say("settings-about.language")),
    ...switches,
    html("p", { class: "gestures" }, say("settings.keys")),
  ];
  openDialog("settings", say("page.settings"), content);
}
