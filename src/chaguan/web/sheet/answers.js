// What follows from a form's answers, by the fields' declarations alone.
// A field that has not been answered is undefined, since null is an answer: "nobody".

import { isInRange } from "../club/numbers.js";

/** @import { Entry, Field } from "./types.js" */

/** @param {Field} field @param {Entry} answers */
export function isAsked({ only_if, other_than }, answers) {
  if (other_than && answers[other_than] === undefined) return false;
  return !only_if || [answers[only_if.name]].flat().includes(only_if.value);
}

/** @param {Field[]} fields @param {Entry} answers Take away those that no longer make sense. */
export function dropStale(fields, answers) {
  for (const field of fields) {
    const isTaken = field.other_than && answers[field.name] === answers[field.other_than];
    if (isTaken || !isAsked(field, answers)) delete answers[field.name];
  }
}

/**
 * @param {Field} field @param {(number | null)[]} counts Null where none has been given.
 * @returns {(number | null)[]} With those that follow from the total.
 */
export function filledIn({ total, low, high }, counts) {
  if (total === null) return counts;
  const rest = total - counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);
  const open = counts.filter((count) => count === null).length;
  const follows = rest === 0 || (open === 1 && low <= rest && rest <= high);
  return follows ? counts.map((count) => count ?? rest) : counts;
}

/** @param {Field[]} fields @param {Entry} answers @returns {Entry} As the server takes them. */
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
 * The first number that was typed wrong: text that is no number, or one out of its field's range.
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

/** @param {Field[]} fields @param {Entry} answers The first that still needs an answer. */
export function unanswered(fields, answers) {
  const values = valuesOf(fields, answers);
  return fields.find((field) => {
    const mayBeLeft = field.is_rare || ["choices", "switch"].includes(field.type);
    if (mayBeLeft || !isAsked(field, answers)) return false;
    const value = values[field.name];
    return value === undefined || (field.type === "counts" && value.includes(null));
  });
}
