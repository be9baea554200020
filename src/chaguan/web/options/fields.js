// A form's fields for a game's options, built from the server's declaration of them, and the picker
// for a game that has many rule sets.

import { withLabel } from "../drawing/svg.js";
import { loadPictures } from "../game-client/load.js";
import { loadOnDemand } from "../loader/lazy.js";
import { buttonFor, field, sayInvalid, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { stakeField } from "./stake-field.js";
import { applies, sayChoice } from "./values.js";

/** @import { Exhibit, Game, Option } from "../api/types.js" */
/** @import { Control } from "../ui/controls.js" */
/** @import { OptionValues } from "./values.js" */

/** @typedef {{element: HTMLElement, show: (values: Record<string, any>) => void}} Field */

/** @typedef {(exhibit: Exhibit) => SVGElement} Picture */

const EVIDENCE = ["attested", "inferred", "ours"];

/** Unfold an invalid field's section, so the browser can point at it. @param {Event} event */
export function revealInvalidField({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}

/**
 * Return the usual fields, then the others folded away by section. A change in one shows in all.
 * @param {Game} game @param {OptionValues} optionValues
 * @param {(values: Record<string, any>) => void} onValues
 * @param {string} [unfolded] A section that is open from the start.
 */
export async function optionFields(game, optionValues, onValues, unfolded) {
  /** @type {Map<Option, Field>} */
  const fields = new Map();
  /** @type {Map<string, HTMLElement>} */
  const sections = new Map();
  const refresh = () => {
    const values = optionValues.inForce();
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
      optionValues.set(option, value);
      refresh();
    };
    const made = await fieldFor(game, option, optionValues.inForce()[option.name], onChange);
    fields.set(option, made);
    if (option.section === null) {
      usual.push(made.element);
      continue;
    }
    const summary = html("summary", {}, say(`option-section.${option.section}`));
    const section = sections.get(option.section) ?? html("details", {}, summary);
    sections.set(option.section, section);
    section.append(made.element);
    // Unfold a section with a remembered house rule, so that the player sees it.
    if (optionValues.isSet(option) || option.section === unfolded) section.setAttribute("open", "");
  }
  refresh();
  return [...usual, ...sections.values()];
}

/**
 * Return one option's field. `first` is its value at the start.
 * @param {Game} game @param {Option} option @param {any} first
 * @param {(value: unknown) => void} onChange @returns {Field | Promise<Field>}
 */
function fieldFor(game, option, first, onChange) {
  if (option.name === "rules" && game.exhibits.length > 0) return ruleSetField(game, onChange);
  if (option.is_amount) return stakeField(game.name, option, first, onChange);
  return optionField(game, option, first, onChange);
}

/**
 * Return the field for a choice or a whole number.
 * @param {Game} game @param {Option} option @param {unknown} first
 * @param {(value: unknown) => void} onChange
 */
function optionField(game, option, first, onChange) {
  const { name, choices, may_be_unlimited } = option;
  const none = say(may_be_unlimited ? "choice.no-limit" : "choice.unset");
  const control = controlFor(game, option);
  control.value = String(first ?? "");
  // Not every page has a form round its options, so a wrong number is refused here as well.
  const fault = () =>
    control instanceof HTMLInputElement && !control.validity.valid && sayInvalid(control);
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

/** @param {Game} game @param {(rules: string) => void} onChange @returns {Promise<Field>} */
async function ruleSetField(game, onChange) {
  const { ruleSetPicture: picture } = await loadOnDemand(loadPictures(game.name));
  const chosen = html("div", { class: "rule-set-card" });
  let rules = "";
  const change = buttonFor({
    text: say("rule-set-picker.open", { count: game.exhibits.length }),
    onTap: () => openRuleSetPicker(game, picture, rules, onChange),
  });
  /** @param {Record<string, any>} values */
  const show = (values) => {
    const exhibit = game.exhibits.find((each) => each.rules === values.rules);
    if (!exhibit || rules === exhibit.rules) return;
    rules = exhibit.rules;
    chosen.replaceChildren(...introduction(game.name, exhibit, picture));
  };
  return { element: html("div", { class: "chosen-rule-set" }, chosen, change), show };
}

/**
 * @param {Game} game @param {Picture} picture
 * @param {string} chosen @param {(rules: string) => void} onChoose
 */
function openRuleSetPicker({ name, exhibits }, picture, chosen, onChoose) {
  /** @param {Exhibit} exhibit */
  const card = (exhibit) => {
    const { rules } = exhibit;
    const choose = buttonFor({
      text: say(rules === chosen ? "rule-set-picker.keep" : "rule-set-picker.choose"),
      label: say("rule-set-picker.choose-named", { name: say(`${name}.rules.${rules}`) }),
      kind: "primary",
      onTap: () => {
        dialog.close();
        onChoose(rules);
      },
    });
    return html(
      "li",
      { class: "rule-set-card", "aria-current": rules === chosen && "true" },
      ...introduction(name, exhibit, picture),
      html("p", { class: "difficulty" }, say(`${name}.difficulty.${exhibit.difficulty}`)),
      sourceNotes(name, rules),
      choose,
    );
  };
  const regions = [...new Set(exhibits.map(({ region }) => region))].map((region) => {
    const cards = html("ul", {}, ...exhibits.filter((each) => each.region === region).map(card));
    return html("section", {}, html("h3", {}, say(`${name}.region.${region}`)), cards);
  });
  const about = html("p", {}, say(`${name}.rule-set-picker.about`));
  const title = say(`${name}.rule-set-picker.title`);
  const dialog = openDialog("rule-set-picker", title, [about, ...regions]);
}

/** @param {string} game @param {Exhibit} exhibit @param {Picture} picture */
function introduction(game, exhibit, picture) {
  const { rules, other_names: names } = exhibit;
  const name = say(`${game}.rules.${rules}`);
  const alsoCalled =
    names.length > 0 && html("small", {}, say("rule-set-picker.other-names", { names }));
  const start = withLabel(picture(exhibit), say("rule-set-picker.start", { name }));
  return [
    html("div", { class: "cover" }, start),
    html("h4", {}, name, html("span", {}, say(`${game}.meaning.${rules}`))),
    html("p", {}, say(`${game}.rules-about.${rules}`), alsoCalled),
  ];
}

/** List what is attested, inferred and our own. @param {string} game @param {string} rules */
function sourceNotes(game, rules) {
  const notes = EVIDENCE.map((kind) => {
    const term = html("dt", { class: kind }, say(`rule-set-picker.${kind}`));
    return html("div", {}, term, html("dd", {}, say(`${game}.${kind}.${rules}`)));
  });
  return html("dl", {}, ...notes);
}
