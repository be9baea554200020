// The form for a table with chosen options. Its fields come from the game's own declaration.

import { openTable } from "./api.js";
import { html } from "./dom.js";
import { keepSetting, setting } from "./memory.js";
import { openSheet, showError } from "./overlays.js";
import { say } from "./words.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {any} default
 * @property {any[] | null} choices
 * @property {number[] | null} range
 * @property {string | null} instead_of
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number | string} seats How many, or the name of the option that says.
 * @property {Option[]} options
 * @property {Record<string, any>} quick_options
 */

/** @typedef {{games: Game[], levels: string[], paces: string[]}} Menu */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {Game} game @param {Menu} menu */
export function openNewTableForm(game, menu) {
  const controls = new Map(game.options.map((option) => [option.name, controlFor(game, option)]));
  keepAlternativesApart(game.options, controls);
  const level = select(menu.levels, setting("level", "regular"), (name) => say(`level.${name}`));
  const pace = select(menu.paces, setting("pace", "normal"), (name) => say(`pace.${name}`));
  const name = html("input", {
    maxlength: 40,
    value: setting("name", ""),
    autocomplete: "nickname",
  });

  const fields = [...controls].map(([option, control]) =>
    field(say(`option.${option}`), control, (value) =>
      say(option === "rules" ? `${game.name}.rules-about.${value}` : `option-about.${option}`),
    ),
  );
  const start = html(
    "button",
    { class: "button primary", type: "submit", form: "new-table" },
    say("home.start"),
  );

  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const given = [...controls].filter(([, control]) => control.value !== "");
    const options = Object.fromEntries(given.map(([option, control]) => [option, control.value]));
    const count = Number(typeof game.seats === "string" ? options[game.seats] : game.seats);
    const seats = ["human", ...Array(count - 1).fill(level.value)];
    for (const [key, control] of Object.entries({ level, pace, name })) {
      keepSetting(key, control.value);
    }
    start.disabled = true;
    try {
      await openTable({ game: game.name, options, seats, pace: pace.value, name: name.value });
      sheet.close();
    } catch (error) {
      showError(error);
      start.disabled = false;
    }
  };
  const form = html(
    "form",
    { id: "new-table", submit },
    ...fields,
    field(say("home.bots"), level, (value) => say(`level-about.${value}`)),
    field(say("home.pace"), pace, () => say("home.pace-about")),
    field(say("home.your-name"), name, () => say("home.your-name-about")),
  );
  const sheet = openSheet("new-table", say(`${game.name}.name`), [form], [start]);
}

/** @param {Game} game @param {Option} option @returns {Control} */
function controlFor(game, { name, choices, range, default: fallback }) {
  const replaced = game.options.some(
    (other) => other.instead_of === name && other.name in game.quick_options,
  );
  const value = replaced ? "" : (game.quick_options[name] ?? fallback ?? "");
  if (!choices) return html("input", { type: "number", min: range?.[0], max: range?.[1], value });
  return select(fallback === null ? ["", ...choices] : choices, value, (choice) => {
    if (choice === "" || typeof choice === "number") return String(choice);
    return say(name === "rules" ? `${game.name}.rules.${choice}` : `choice.${choice}`);
  });
}

/**
 * Filling in one of two options that replace each other empties the other.
 * @param {Option[]} options @param {Map<string, Control>} controls
 */
function keepAlternativesApart(options, controls) {
  for (const { name, instead_of } of options) {
    const pair = [controls.get(name), controls.get(instead_of ?? "")];
    for (const [one, other] of [pair, [...pair].reverse()]) {
      one?.addEventListener("input", () => {
        if (other && one.value !== "") other.value = "";
      });
    }
  }
}

/** @param {any[]} choices @param {unknown} chosen @param {(choice: any) => string} wordFor */
function select(choices, chosen, wordFor) {
  const options = choices.map((choice) =>
    html("option", { value: String(choice), selected: choice === chosen }, wordFor(choice)),
  );
  return html("select", {}, ...options);
}

/** @param {string} label @param {Control} control @param {(value: string) => string} about */
function field(label, control, about) {
  const note = html("small", {}, about(control.value));
  control.addEventListener("input", () => note.replaceChildren(about(control.value)));
  return html("label", { class: "field" }, html("span", {}, label), control, note);
}
