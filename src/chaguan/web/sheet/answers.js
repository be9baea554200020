// Pure functions on a form's answers, driven by the fields that the server declares. An unanswered
// field is undefined, since null is an answer: "nobody".

import { isInRange } from "../club/number-box.js";

/** @import { Entry, Field } from "./types.js" */

/** Return whether a field applies so far. @param {Field} field @param {Entry} answers */
export function isAsked({ only_if, other_than }, answers) {
  if (other_than && answers[other_than] === undefined) return false;
  return !only_if || [answers[only_if.name]].flat().includes(only_if.value);
}

/** Delete the answers that no longer apply. @param {Field[]} fields @param {Entry} answers */
export function dropStale(fields, answers) {
  for (const field of fields) {
    const isTaken = field.other_than && answers[field.name] === answers[field.other_than];
    if (isTaken || !isAsked(field, answers)) delete answers[field.name];
  }
}

/**
 * Fill in the counts that follow from the field's total.
 * @param {Field} field @param {(number | null)[]} counts Null where none has been given.
 * @returns {(number | null)[]}
 */
export function filledIn({ total, low, high }, counts) {
  if (total === null) return counts;
  const rest = total - counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);
  const open = counts.filter((count) => count === null).length;
  const follows = rest === 0 || (open === 1 && low <= rest && rest <= high);
  return follows ? counts.map((count) => count ?? rest) : counts;
}

/** @param {Field[]} fields @param {Entry} answers @returns {Entry} */
export function valuesOf(fields, answers) {
  /** @type {Entry} */
  const values = {};
  for (const field of fields) {
    const answer = answers[field.name];
    if (answer === undefined) continue;
    if (field.type === "counts") values[field.name] = filledIn(field, answer);
    else if (field.type === "scores") values[field.name] = [...answer].map((score) => score ?? 0);
    else values[field.name] = answer;
  }
  return values;
}

/**
 * Find the first number field that holds other text, or a number out of its range.
 * @param {Field[]} fields @param {Entry} answers
 */
export function mistyped(fields, answers) {
  for (const field of fields.filter(({ type }) => type === "number" || type === "scores")) {
    const typed = [answers[field.name] ?? []].flat();
    const value = typed.find((each) => each !== null && !isInRange(each, field));
    if (value !== undefined) return { ...field, value };
  }
  return undefined;
}

/** Find the first field that needs an answer. @param {Field[]} fields @param {Entry} answers */
export function unanswered(fields, answers) {
  const values = valuesOf(fields, answers);
  return fields.find((field) => {
    const mayBeLeft = field.is_rare || ["choices", "switch"].includes(field.type);
    if (mayBeLeft || !isAsked(field, answers)) return false;
    const value = values[field.name];
    return value === undefined || (field.type === "counts" && value.includes(null));
  });
}
