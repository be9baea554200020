// A control for each type of field. Nearly all are rows of big buttons, which need no keyboard.

import { numberBox, scoreBoxes } from "../club/number-box.js";
import { readNumber } from "../club/numbers.js";
import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { say } from "../words.js";
import { filledIn } from "./answers.js";
import { bySeat } from "./figures.js";

/** @import { Entry, Field } from "./types.js" */

/** @typedef {{names: string[], answers: Entry, answer: (value: unknown) => void}} Asking */
/** @typedef {{element: HTMLElement, show: () => void}} Control `show` follows the answers. */

/** @type {Record<Field["type"], (field: Field, asking: Asking) => Control>} */
export const CONTROLS = { seat, counts, scores, choice, choices, number, switch: yesOrNo };

/**
 * @param {"radio" | "checkbox"} type @param {string} name @param {string} text
 * @param {() => void} onTap
 */
export function chip(type, name, text, onTap) {
  const input = html("input", { type, name, click: onTap });
  return { element: html("label", { class: "chip" }, input, html("bdi", {}, text)), input };
}

/** @param {string | Node} legend @param {string} layout @param {Element[]} cells */
export function group(legend, layout, cells) {
  const row = html("div", { class: `chips ${layout}` }, ...cells);
  return html("fieldset", {}, html("legend", {}, legend), row);
}

/** @param {Field} field */
function question({ name }) {
  return say(`entry.field.${name}`);
}

/** @param {{element: Element}[]} parts */
function elements(parts) {
  return parts.map(({ element }) => element);
}

/** @param {number} low @param {number} high */
function range(low, high) {
  return Array.from({ length: high - low + 1 }, (_, step) => low + step);
}

/**
 * Each player keeps their column. "Nobody" takes that of the player who cannot be meant.
 * @param {Field} field @param {Asking} asking
 */
function seat(field, { names, answers, answer }) {
  /** @param {number} place */
  const meaning = (place) => (place === answers[field.other_than ?? ""] ? null : place);
  const chips = names.map((name, place) =>
    chip("radio", field.name, name, () => answer(meaning(place))),
  );
  const show = () => {
    const blank = field.is_rare ? field.default : (field.default ?? undefined);
    const chosen = answers[field.name] === undefined ? blank : answers[field.name];
    for (const [place, { element, input }] of chips.entries()) {
      const isNobody = meaning(place) === null && field.is_optional;
      const nobody = isNobody && html("bdi", {}, say(`entry.nobody.${field.name}`));
      const words = nobody || nameElement(names[place], names);
      if (!words.isEqualNode(element.lastChild)) element.lastChild?.replaceWith(words);
      input.disabled = meaning(place) === null && !isNobody;
      input.checked = meaning(place) === chosen;
    }
  };
  return { element: group(question(field), bySeat(names), elements(chips)), show };
}

/** @param {Field} field @param {Asking} asking */
function counts(field, { names, answers, answer }) {
  /** @returns {(number | null)[]} */
  const given = () => answers[field.name] ?? names.map(() => null);
  const numbers = range(field.low, field.high);
  const rows = names.map((name, place) => {
    const chips = numbers.map((count) => {
      const onTap = () => answer(given().map((old, seat) => (seat === place ? count : old)));
      return chip("radio", `${field.name}-${place}`, String(count), onTap);
    });
    return { chips, element: group(nameElement(name, names), "numbers", elements(chips)) };
  });
  const show = () => {
    const all = filledIn(field, given());
    for (const [place, { chips, element }] of rows.entries()) {
      element.classList.toggle("follows", given()[place] === null);
      for (const [step, { input }] of chips.entries()) input.checked = numbers[step] === all[place];
    }
  };
  return { element: group(question(field), "counts", elements(rows)), show };
}

/** @param {Field} field @param {Asking} asking */
function scores(field, { names, answers, answer }) {
  const { boxes, element: rows } = scoreBoxes(names, answers[field.name] ?? [], { placeholder: 0 });
  const element = group(question(field), "", [rows]);
  element.addEventListener("input", () => {
    const typed = boxes.map(({ value }) => readNumber(value));
    answer(typed.some((score) => score !== null) ? typed : undefined);
  });
  return { element, show: () => {} };
}

/** @param {Field} field @param {Asking} asking */
function choice(field, { answers, answer }) {
  const chips = field.choices.map((name) =>
    chip("radio", field.name, say(`${field.words}.${name}`), () => answer(name)),
  );
  const show = () => {
    for (const [place, { input }] of chips.entries()) {
      input.checked = field.choices[place] === answers[field.name];
    }
  };
  return { element: group(question(field), "words", elements(chips)), show };
}

/** @param {Field} field @param {Asking} asking */
function choices(field, { answers, answer }) {
  const onTap = () => answer(field.choices.filter((_, place) => chips[place].input.checked));
  /** @type {ReturnType<typeof chip>[]} */
  const chips = field.choices.map((name) =>
    chip("checkbox", field.name, say(`${field.words}.${name}`), onTap),
  );
  const show = () => {
    for (const [place, { input }] of chips.entries()) {
      input.checked = Boolean(answers[field.name]?.includes(field.choices[place]));
    }
  };
  const legend = say("sheet-page.if-any", { question: question(field) });
  return { element: group(legend, "words", elements(chips)), show };
}

/** @param {Field} field @param {Asking} asking A box takes any number that has no button. */
function number(field, { answers, answer }) {
  const { name, usual_low, usual_high } = field;
  const usual = usual_low === null || usual_high === null ? [] : range(usual_low, usual_high);
  const chips = usual.map((each) => chip("radio", name, String(each), () => answer(each)));
  const other = usual.length ? say("sheet-page.other-number") : undefined;
  const box = numberBox({
    placeholder: other ?? field.default ?? "",
    "aria-label": other ?? question(field),
    input: () => answer(readNumber(box.value) ?? undefined),
  });
  const show = () => {
    const given = answers[name];
    for (const [place, { input }] of chips.entries()) input.checked = usual[place] === given;
    const isOnAChip = usual.includes(given);
    if (box !== document.activeElement) box.value = isOnAChip ? "" : (given ?? "");
  };
  return { element: group(question(field), "some-numbers", [...elements(chips), box]), show };
}

/** @param {Field} field @param {Asking} asking */
function yesOrNo(field, { answers, answer }) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => answer(input.checked));
  const show = () => {
    input.checked = Boolean(answers[field.name]);
  };
  return { element: html("label", { class: "field" }, question(field), input), show };
}
