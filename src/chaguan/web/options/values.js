// A game's options as the server declares them, and their values as a player fills in a form.

import { say } from "./words.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"rule" | "match"} scope
 * @property {any} default
 * @property {any[] | null} choices
 * @property {number[] | null} range
 * @property {boolean} may_be_unlimited
 * @property {{option: string, value: any, default: any}[]} default_under
 * @property {string[]} refused_under
 * @property {string[]} idle_under
 * @property {string | null} instead_of
 * @property {string | null} needs
 * @property {string | null} section
 */

/** What a player has set. Every other option follows its default, which may depend on these. */
export class Settings {
  /** @type {Map<string, unknown>} */
  #given = new Map();

  /** @param {Option[]} options @param {Record<string, any>} quick These stand until overruled. */
  constructor(options, quick) {
    this.options = options;
    this.quick = quick;
  }

  /** @param {Option} option @param {unknown} value Null is "none", or else the default again. */
  set(option, value) {
    const meansSomething = option.may_be_unlimited || option.name in this.quick;
    if (value === null && !meansSomething) {
      this.#given.delete(option.name);
      return;
    }
    this.#given.set(option.name, value);
    if (value === null) return;
    for (const name of [option.name, option.needs]) this.#given.delete(this.#rivalOf(name) ?? "");
    for (const other of this.options) {
      if (other.needs && other.needs === option.instead_of) this.#given.delete(other.name);
    }
  }

  /**
   * Set only what differs from its default, so that the rest still follow the rule set.
   * @param {Record<string, any>} values From an earlier time. What is no longer allowed is left out.
   */
  adopt(values) {
    for (const option of this.options) {
      const value = values[option.name];
      const inForce = this.inForce();
      const differs = value !== (inForce[option.name] ?? null);
      if (differs && applies(option, inForce) && allows(option, value)) this.set(option, value);
    }
  }

  /** @param {Option} option */
  isSet({ name }) {
    return this.#given.has(name);
  }

  /** @returns {Record<string, any>} The options in force. Those that do not apply are left out. */
  inForce() {
    const chosen = this.#chosen();
    /** @type {Record<string, any>} */
    const values = {};
    for (const option of this.options) {
      const { name } = option;
      const isReplaced = (chosen.get(this.#rivalOf(name) ?? "") ?? null) !== null;
      if (!applies(option, values) || isReplaced) continue;
      const value = chosen.has(name) ? chosen.get(name) : defaultOf(option, values);
      if (value !== null || option.may_be_unlimited) values[name] = value;
    }
    return values;
  }

  /** What was set, with the quick options that it leaves room for. */
  #chosen() {
    const set = this.options.filter(({ name }) => this.#given.has(name));
    const wanted = set.flatMap(({ name, needs }) => [name, needs]);
    const quick = Object.entries(this.quick).filter(
      ([name]) => !wanted.includes(this.#rivalOf(name) ?? ""),
    );
    return new Map([...quick, ...this.#given]);
  }

  /** @param {string | null} name The option that cannot be in force beside this one. */
  #rivalOf(name) {
    if (name === null) return undefined;
    const replacing = this.options.find((option) => option.instead_of === name);
    return replacing?.name ?? this.options.find((option) => option.name === name)?.instead_of;
  }
}

/** @param {Option} option @param {Record<string, any>} values */
export function applies(option, values) {
  return ![...option.refused_under, ...option.idle_under].includes(values.rules);
}

/** @param {{seats: number | string}} game @param {Record<string, any>} values @returns {number} */
export function seatCount({ seats }, values) {
  return typeof seats === "string" ? values[seats] : seats;
}

/** @param {unknown} value Of any option but the rule set. */
export function sayChoice(value) {
  if (typeof value === "number") return String(value);
  if (value === null) return say("choice.no-limit");
  return say(value === "" ? "choice.unset" : `choice.${value}`);
}

/** @param {Option} option @param {any} value */
function allows({ choices, range, may_be_unlimited }, value) {
  if (value === null) return may_be_unlimited;
  if (!range) return Boolean(choices?.includes(value));
  return Number.isInteger(value) && value >= range[0] && value <= range[1];
}

/** @param {Option} option @param {Record<string, any>} values */
function defaultOf(option, values) {
  const special = option.default_under.find((each) => values[each.option] === each.value);
  return (special ?? option).default;
}
