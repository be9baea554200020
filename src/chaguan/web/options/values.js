// The values of a game's options as a player fills in a form, and those that were last used.

import { loadSetting, pastSeats, saveSetting, unfinishedSeats } from "../storage.js";
import { readAmount } from "../ui/amounts.js";
import { language, say } from "../words.js";

/** @import { Game, Menu, Option } from "../api/types.js" */

/** @typedef {{options: Record<string, any>, at: number}} Use */

/** What a player has set. Every other option follows its default, which may depend on these. */
export class OptionValues {
  /** @type {Map<string, unknown>} */
  #given = new Map();

  /**
   * The `quick` values stand until they are overruled.
   * @param {Option[]} options @param {Record<string, any>} quick
   */
  constructor(options, quick) {
    this.options = options;
    this.quick = quick;
  }

  /**
   * Set an option. Null means "none" where that is allowed, and otherwise the default.
   * @param {Option} option @param {unknown} value
   */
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
   * Take values from an earlier time, less those that are no longer allowed. Only what differs from
   * its default is set, so that the rest still follow the rule set.
   * @param {Record<string, any>} values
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

  /** Return the values of the options that apply. @returns {Record<string, any>} */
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

  /** Return what was set, with the quick options that it does not overrule. */
  #chosen() {
    const set = this.options.filter(({ name }) => this.#given.has(name));
    const wanted = set.flatMap(({ name, needs }) => [name, needs]);
    const quick = Object.entries(this.quick).filter(
      ([name]) => !wanted.includes(this.#rivalOf(name) ?? ""),
    );
    return new Map([...quick, ...this.#given]);
  }

  /** Return the option that cannot be in force beside this one. @param {string | null} name */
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

/** Return the value of any option but the rule set, in words. @param {unknown} value */
export function sayChoice(value) {
  if (typeof value === "number") return String(value);
  if (value === null) return say("choice.no-limit");
  return say(value === "" ? "choice.unset" : `choice.${value}`);
}

/** @param {Option} option @param {any} value */
function allows({ choices, range, may_be_unlimited, is_amount }, value) {
  if (value === null) return may_be_unlimited;
  if (!range) return Boolean(choices?.includes(value));
  if (is_amount) return typeof value === "string" && readAmount(value, range[1]).amount === value;
  return Number.isInteger(value) && value >= range[0] && value <= range[1];
}

/** @param {Option} option @param {Record<string, any>} values */
function defaultOf(option, values) {
  const special = option.default_under.find((each) => values[each.option] === each.value);
  return (special ?? option).default;
}

/**
 * Return the rule set and house rules last chosen in any form, or played at any table, but no match
 * options. A newcomer gets the rule set that readers of their language expect. `rules` fixes the
 * rule set, for a form that allows only one.
 * @param {Game} game @param {string} [rules] @returns {Record<string, any>}
 */
export function lastUsedRules(game, rules) {
  /** @type {Use[]} */
  const uses = [...loadSetting(`rules.${game.name}`, []), ...playedAt(game.name)];
  const latest = uses
    .filter(({ options }) => rules === undefined || options.rules === rules)
    .sort((one, other) => other.at - one.at)[0];
  const first = rules ?? game.first_rules?.[language] ?? game.rule_sets[0];
  return inScope(game, "rule", latest?.options ?? { rules: first });
}

/** @param {string} game @param {Record<string, any>} options */
export function saveLastUsedRules(game, options) {
  /** @type {Use[]} */
  const uses = loadSetting(`rules.${game}`, []);
  const others = uses.filter((use) => use.options.rules !== options.rules);
  saveSetting(`rules.${game}`, [{ options, at: Date.now() }, ...others]);
}

/** Return the last used rules, with the match length last used for them. @param {Game} game */
export function lastUsedOptions(game) {
  const rules = lastUsedRules(game);
  const lengths = loadSetting(`match.${game.name}`, /** @type {Record<string, any>} */ ({}));
  const optionValues = new OptionValues(game.options, game.quick_options);
  optionValues.adopt({ ...inScope(game, "match", lengths[rules.rules] ?? {}), ...rules });
  return optionValues;
}

/** @param {Game} game @param {Record<string, any>} options */
export function saveLastUsedOptions({ name }, options) {
  saveLastUsedRules(name, options);
  saveSetting(`match.${name}`, { ...loadSetting(`match.${name}`, {}), [options.rules]: options });
}

/**
 * List the stored seats' rules, less second tries, which may be under anybody's.
 * @param {string} game @returns {Use[]}
 */
function playedAt(game) {
  return [...unfinishedSeats(), ...pastSeats()].flatMap((seat) =>
    seat.game === game && seat.lastSeen && !seat.retried
      ? [{ options: seat.lastSeen.options, at: seat.opened }]
      : [],
  );
}

/** @param {Game} game @param {"rule" | "match"} scope @param {Record<string, any>} values */
function inScope(game, scope, values) {
  const names = game.options.filter((option) => option.scope === scope).map(({ name }) => name);
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}

/** Return what was last chosen, if this server offers it. @param {Menu} menu */
export function lastUsedLevelAndPace({ levels, paces }) {
  const [level, pace] = [loadSetting("level", ""), loadSetting("pace", "")];
  return {
    level: levels.includes(level) ? level : "regular",
    pace: paces.includes(pace) ? pace : "normal",
  };
}

/**
 * Return the level that plays when this one is chosen. The pocket lacks `master` under some rules.
 * @param {string} level @param {Game} game @param {string} rules
 */
export function levelUnder(level, game, rules) {
  return level === "master" && game.without_master?.includes(rules) ? "regular" : level;
}

/**
 * Return the request that the Play button on a game's card sends. It has no stake, since bots do
 * not play for one.
 * @param {Game} game @param {Menu} menu
 * @returns {import("../play/open-table.js").NewTable}
 */
export function quickTable(game, menu) {
  const { stake: _, ...options } = lastUsedOptions(game).inForce();
  const { level, pace } = lastUsedLevelAndPace(menu);
  const seats = Array(seatCount(game, options)).fill(levelUnder(level, game, options.rules));
  seats[loadSetting(`side.${game.name}`, 0)] = "human";
  return { game: game.name, options, seats, pace, name: loadSetting("name", "") };
}
