// A form's fields for a game's options. They come from the game's own declaration.

import { html } from "./dom.js";
import { exhibitField } from "./exhibition.js";
import { field, select } from "./fields.js";
import { applies, sayChoice } from "./options.js";
import { faultOf } from "./validation.js";
import { say } from "./words.js";

/** @import { Control } from "./fields.js" */
/** @import { Field, Game } from "./new-table.js" */
/** @import { Option, Settings } from "./options.js" */

/** @param {Event} event A browser cannot point at a wrong value that is folded away. */
export function unfold({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}

/**
 * The usual options, and then the others folded away by section. A change in one shows in all.
 * @param {Game} game @param {Settings} settings
 * @param {(values: Record<string, any>) => void} onValues
 */
export async function optionFields(game, settings, onValues) {
  /** @type {Map<Option, Field>} */
  const fields = new Map();
  /** @type {Map<string, HTMLElement>} */
  const sections = new Map();
  const refresh = () => {
    const values = settings.inForce();
    onValues(values);
    for (const [option, { element, show }] of fields) {
      element.hidden = !applies(option, values);
      show(values);
    }
    for (const section of sections.values()) {
      section.hidden = !section.querySelector(".field:not([hidden])");
    }
  };

  const usual = [];
  for (const option of game.options) {
    /** @param {unknown} value */
    const onChange = (value) => {
      settings.set(option, value);
      refresh();
    };
    const isExhibited = option.name === "rules" && game.exhibits.length > 0;
    const made = isExhibited
      ? await exhibitField(game, onChange)
      : optionField(game, option, settings.inForce()[option.name], onChange);
    fields.set(option, made);
    if (option.section === null) {
      usual.push(made.element);
      continue;
    }
    const summary = html("summary", {}, say(`option-section.${option.section}`));
    const section = sections.get(option.section) ?? html("details", {}, summary);
    sections.set(option.section, section);
    section.append(made.element);
    // A house rule from last time must not be played unseen.
    if (settings.isSet(option)) section.setAttribute("open", "");
  }
  refresh();
  return [...usual, ...sections.values()];
}

/**
 * @param {Game} game @param {Option} option @param {unknown} first Its value at the start.
 * @param {(value: unknown) => void} onChange
 */
function optionField(game, option, first, onChange) {
  const { name, choices, may_be_unlimited } = option;
  const none = say(may_be_unlimited ? "choice.no-limit" : "choice.unset");
  const control = controlFor(game, option);
  control.value = String(first ?? "");
  // Not every page has a form round its options, so a wrong number is refused here as well.
  const fault = () =>
    control instanceof HTMLInputElement && !control.validity.valid && faultOf(control);
  control.addEventListener("input", () => {
    const typed = control.value;
    control.setAttribute("aria-invalid", String(Boolean(fault())));
    if (fault()) return;
    if (typed === "") onChange(null);
    else onChange(choices ? choices.find((choice) => String(choice) === typed) : Number(typed));
  });
  /** @param {string} value */
  const about = (value) =>
    fault() || say(name === "rules" ? `${game.name}.rules-about.${value}` : `option-about.${name}`);
  const element = field(say(`option.${name}`), control, about);
  /** @param {Record<string, any>} values */
  const show = (values) => {
    const isBeingTyped = !choices && (control === document.activeElement || fault());
    if (element.hidden || !isBeingTyped) control.value = String(values[name] ?? "");
    control.setAttribute("aria-invalid", String(Boolean(fault())));
    element.querySelector("small")?.replaceChildren(about(control.value));
    // A field that has been emptied still shows what will be played.
    if (control instanceof HTMLInputElement) control.placeholder = String(values[name] ?? none);
  };
  return { element, show };
}

/** @param {Game} game @param {Option} option @returns {Control} */
function controlFor(game, { name, choices, range, default: usual }) {
  if (!choices) return html("input", { type: "number", min: range?.[0], max: range?.[1] });
  return select(usual === null ? ["", ...choices] : choices, usual, (choice) => {
    return name === "rules" ? say(`${game.name}.rules.${choice}`) : sayChoice(choice);
  });
}
