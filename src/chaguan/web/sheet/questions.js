// Builds a form's questions from the fields that the server declares, with a control for each type.

import { numberBox, parseNumber, scoreBoxes } from "../club/number-box.js";
import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { joinWithDots, say } from "../words.js";
import { dropStale, filledIn, isAsked } from "./answers.js";
import { bySeat } from "./format.js";

/** @import { Entry, Field } from "./types.js" */
/** @typedef {{names: string[], answers: Entry, answer: (value: unknown) => void}} Form */
/** @typedef {{element: HTMLElement, show: () => void}} Control `show` redraws the answer. */

/** @type {Record<Field["type"], (field: Field, form: Form) => Control>} By field type. */
const CONTROLS = {
  seat: seatControl,
  counts: countsControl,
  scores: scoresControl,
  choice: choiceControl,
  choices: choiceControl,
  number: numberControl,
  switch: switchControl,
};

/**
 * Build a radio button or checkbox that looks like a big button, and so needs no keyboard.
 * @param {"radio" | "checkbox"} type @param {string} name @param {string} text
 * @param {() => void} onTap
 */
export function chip(type, name, text, onTap) {
  const input = html("input", { type, name, click: onTap });
  return { element: html("label", { class: "chip" }, input, html("bdi", {}, text)), input };
}

/** @param {string | Node} legend @param {string} layout @param {{element: Element}[]} cells */
export function group(legend, layout, cells) {
  const row = html("div", { class: `chips ${layout}` }, ...cells.map(({ element }) => element));
  return html("fieldset", {}, html("legend", {}, legend), row);
}

/** @param {Field} field */
function labelOf({ name }) {
  return say(`entry.field.${name}`);
}

/** @param {number} low @param {number} high */
function range(low, high) {
  return Array.from({ length: high - low + 1 }, (_, step) => low + step);
}

/**
 * Ask for a player. Each keeps their column, and "Nobody" takes that of the one who is excluded.
 * @param {Field} field @param {Form} form
 */
function seatControl(field, { names, answers, answer }) {
  /** @param {number} place */
  const valueAt = (place) => (place === answers[field.other_than ?? ""] ? null : place);
  const chips = names.map((name, index) =>
    chip("radio", field.name, name, () => answer(valueAt(index))),
  );
  const show = () => {
    const blank = field.is_rare ? field.default : (field.default ?? undefined);
    const chosen = answers[field.name] === undefined ? blank : answers[field.name];
    for (const [index, { element, input }] of chips.entries()) {
      const isNobody = valueAt(index) === null && field.is_optional;
      const nobody = isNobody && html("bdi", {}, say(`entry.nobody.${field.name}`));
      const words = nobody || nameElement(names[index], names);
      if (!words.isEqualNode(element.lastChild)) element.lastChild?.replaceWith(words);
      input.disabled = valueAt(index) === null && !isNobody;
      input.checked = valueAt(index) === chosen;
    }
  };
  return { element: group(labelOf(field), bySeat(names), chips), show };
}

/** Ask for a count from each player. @param {Field} field @param {Form} form */
function countsControl(field, { names, answers, answer }) {
  /** @returns {(number | null)[]} */
  const given = () => answers[field.name] ?? names.map(() => null);
  const numbers = range(field.low, field.high);
  const rows = names.map((name, index) => {
    const chips = numbers.map((count) => {
      const onTap = () => answer(given().map((old, seat) => (seat === index ? count : old)));
      return chip("radio", `${field.name}-${index}`, String(count), onTap);
    });
    return { chips, element: group(nameElement(name, names), "numbers", chips) };
  });
  const show = () => {
    const all = filledIn(field, given());
    for (const [index, { chips, element }] of rows.entries()) {
      element.classList.toggle("inferred", given()[index] === null);
      for (const [step, { input }] of chips.entries()) input.checked = numbers[step] === all[index];
    }
  };
  return { element: group(labelOf(field), "counts", rows), show };
}

/** Ask for each player's score. @param {Field} field @param {Form} form */
function scoresControl(field, { names, answers, answer }) {
  const { boxes, element: rows } = scoreBoxes(names, answers[field.name] ?? [], { placeholder: 0 });
  const element = group(labelOf(field), "", [{ element: rows }]);
  element.addEventListener("input", () => {
    const typed = boxes.map(({ value }) => parseNumber(value));
    answer(typed.some((score) => score !== null) ? typed : undefined);
  });
  return { element, show: () => {} };
}

/** Ask for one choice, or for any number. @param {Field} field @param {Form} form */
function choiceControl(field, { answers, answer }) {
  const isMultiple = field.type === "choices";
  const type = isMultiple ? "checkbox" : "radio";
  const ticked = () => field.choices.filter((_, index) => chips[index].input.checked);
  /** @type {ReturnType<typeof chip>[]} */
  const chips = field.choices.map((name) => {
    const onTap = () => answer(isMultiple ? ticked() : name);
    return chip(type, field.name, say(`${field.words}.${name}`), onTap);
  });
  const show = () => {
    const chosen = [answers[field.name]].flat();
    for (const [index, { input }] of chips.entries()) {
      input.checked = chosen.includes(field.choices[index]);
    }
  };
  const asked = labelOf(field);
  const legend = isMultiple ? say("sheet-page.if-any", { question: asked }) : asked;
  return { element: group(legend, "words", chips), show };
}

/** @param {Field} field @param {Form} form */
function numberControl(field, { answers, answer }) {
  const { name, usual_low, usual_high } = field;
  const usual = usual_low === null || usual_high === null ? [] : range(usual_low, usual_high);
  const chips = usual.map((each) => chip("radio", name, String(each), () => answer(each)));
  const other = usual.length ? say("sheet-page.other-number") : undefined;
  const box = numberBox({
    placeholder: other ?? field.default ?? "",
    "aria-label": other ?? labelOf(field),
    input: () => answer(parseNumber(box.value) ?? undefined),
  });
  const show = () => {
    const given = answers[name];
    for (const [index, { input }] of chips.entries()) input.checked = usual[index] === given;
    const isOnAChip = usual.includes(given);
    if (box !== document.activeElement) box.value = isOnAChip ? "" : (given ?? "");
  };
  return { element: group(labelOf(field), "some-numbers", [...chips, { element: box }]), show };
}

/** @param {Field} field @param {Form} form */
function switchControl(field, { answers, answer }) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => answer(input.checked));
  const show = () => {
    input.checked = Boolean(answers[field.name]);
  };
  return { element: html("label", { class: "field" }, labelOf(field), input), show };
}

/**
 * Build a control for each field.
 * @param {Field[]} fields @param {string[]} names
 * @param {Entry} answers Updated in place as the questions are answered.
 * @param {() => void} onAnswer
 * @param {string[]} [alsoFolded] The names of fields that the caller adds to the fold.
 * @returns The usual questions, a fold that holds the rare ones, and a function that redraws them.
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
      const revealed = unasked.find(({ field, element }) => !field.is_rare && !element.hidden);
      revealed?.element.scrollIntoView({ block: "nearest" });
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
