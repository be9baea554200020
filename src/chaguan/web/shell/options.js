// A game's options as the server declares them, and their values as a player fills in a form.

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {any} default
 * @property {any[] | null} choices
 * @property {number[] | null} range
 * @property {boolean} may_be_unlimited
 * @property {{option: string, value: any, default: any}[]} default_under
 * @property {string[]} refused_under
 * @property {string | null} instead_of
 * @property {string | null} needs
 * @property {string | null} section
 */

/** What a player has set. Every other option follows its default, which may depend on these. */
export class Settings {
  /** @param {Option[]} options @param {Record<string, any>} given */
  constructor(options, given) {
    this.options = options;
    this.given = new Map(Object.entries(given));
  }

  /** @param {Option} option @param {unknown} value Undefined puts it back to its default. */
  set(option, value) {
    if (value === undefined) {
      this.given.delete(option.name);
      return;
    }
    this.given.set(option.name, value);
    for (const name of [option.name, option.needs]) this.given.delete(this.#rivalOf(name) ?? "");
  }

  /** @returns {Record<string, any>} The options in force. Those that do not apply are left out. */
  inForce() {
    /** @type {Record<string, any>} */
    const values = {};
    for (const option of this.options) {
      const { name, needs } = option;
      const isReplaced = this.given.has(this.#rivalOf(name) ?? "");
      if (isRefused(option, values) || isReplaced || (needs && !(needs in values))) continue;
      const value = this.given.has(name) ? this.given.get(name) : defaultOf(option, values);
      if (value !== null || option.may_be_unlimited) values[name] = value;
    }
    return values;
  }

  /** @param {string | null} name The option that cannot be in force beside this one. */
  #rivalOf(name) {
    if (name === null) return undefined;
    const replacing = this.options.find((option) => option.instead_of === name);
    return replacing?.name ?? this.options.find((option) => option.name === name)?.instead_of;
  }
}

/** @param {Option} option @param {Record<string, any>} values */
export function isRefused(option, values) {
  return option.refused_under.includes(values.rules);
}

/** @param {Option} option @param {Record<string, any>} values */
function defaultOf(option, values) {
  const special = option.default_under.find((each) => values[each.option] === each.value);
  return (special ?? option).default;
}
