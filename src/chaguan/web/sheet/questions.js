// A form's questions, built from the fields that the server declares.

import { html } from "../ui/dom.js";
import { joinWithDots, say } from "../words.js";
import { dropStale, isAsked } from "./answers.js";
import { CONTROLS } from "./controls.js";

/** @import { Control } from "./controls.js" */
/** @import { Entry, Field } from "./types.js" */

/**
 * @param {Field[]} fields @param {string[]} names
 * @param {Entry} answers It is written to as they are answered.
 * @param {() => void} onAnswer
 * @param {string[]} [alsoFolded] The names of fields that the caller adds to the fold.
 * @returns The usual questions, a fold that holds the rare ones, and a way to show new answers.
 */
export function questions(fields, names, answers, onAnswer, alsoFolded = []) {
  /** @type {(Control & {field: Field})[]} */
  const controls = fields.map((field) => {
    /** @param {unknown} value */
    const answer = (value) => {
      const unasked = controls.filter(({ element }) => element.hidden);
      answers[field.name] = value;
      show();
      onAnswer();
      const fresh = unasked.find(({ field, element }) => !field.is_rare && !element.hidden);
      fresh?.element.scrollIntoView({ block: "nearest" });
    };
    const control = CONTROLS[field.type](field, { names, answers, answer });
    control.element.dataset.field = field.name;
    return { field, ...control };
  });
  const rare = controls.filter(({ field }) => field.is_rare);
  const about = html("summary");
  const show = () => {
    dropStale(fields, answers);
    for (const control of controls) {
      control.element.hidden = !isAsked(control.field, answers);
      control.show();
    }
    const folded = rare.filter(({ element }) => !element.hidden).map(({ field }) => field.name);
    about.textContent = joinWithDots(
      [...folded, ...alsoFolded].map((name) => say(`entry.field.${name}`)),
    );
  };
  show();

  const isOpen = rare.some(({ field }) => ![null, false].includes(answers[field.name] ?? null));
  return {
    show,
    usual: controls.filter(({ field }) => !field.is_rare).map(({ element }) => element),
    fold: html("details", { open: isOpen }, about, ...rare.map(({ element }) => element)),
  };
}
