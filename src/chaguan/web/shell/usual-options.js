// The options that a form starts with, and that one tap deals: those that this player last used.

import { language } from "./language.js";
import { keepSetting, pastSeats, setting, unfinishedSeats } from "./memory.js";
import { Settings } from "./options.js";

/** @import { Game } from "./new-table.js" */
/** @typedef {{options: Record<string, any>, at: number}} Use */

/**
 * The rule set and house rules last chosen in any form, or played at any table. A newcomer gets
 * the rule set that readers of their language expect.
 * @param {Game} game
 * @param {string} [rules] The rule set, where a form allows only one.
 * @returns {Record<string, any>} Only options of the rules. A match's length is each form's own.
 */
export function usualRules(game, rules) {
  /** @type {Use[]} */
  const uses = [...setting(`rules.${game.name}`, []), ...playedAt(game.name)];
  const latest = uses
    .filter(({ options }) => rules === undefined || options.rules === rules)
    .sort((one, other) => other.at - one.at)[0];
  const first = rules ?? game.first_rules?.[language] ?? game.rule_sets[0];
  return within(game, "rule", latest?.options ?? { rules: first });
}

/** @param {string} game @param {Record<string, any>} options Those in force in a form. */
export function keepUsualRules(game, options) {
  /** @type {Use[]} */
  const uses = setting(`rules.${game}`, []);
  const others = uses.filter((use) => use.options.rules !== options.rules);
  keepSetting(`rules.${game}`, [{ options, at: Date.now() }, ...others]);
}

/** @param {Game} game The settings for a new table: the usual rules, and the last length. */
export function usualSettings(game) {
  const rules = usualRules(game);
  const lengths = setting(`match.${game.name}`, /** @type {Record<string, any>} */ ({}));
  const settings = new Settings(game.options, game.quick_options);
  settings.adopt({ ...within(game, "match", lengths[rules.rules] ?? {}), ...rules });
  return settings;
}

/** @param {Game} game @param {Record<string, any>} options Those of a new table. */
export function keepUsualSettings({ name }, options) {
  keepUsualRules(name, options);
  keepSetting(`match.${name}`, { ...setting(`match.${name}`, {}), [options.rules]: options });
}

/** @param {string} game @returns {Use[]} A second try at a deal may be under anybody's rules. */
function playedAt(game) {
  return [...unfinishedSeats(), ...pastSeats()].flatMap((seat) =>
    seat.game === game && seat.lastSeen && !seat.retried
      ? [{ options: seat.lastSeen.options, at: seat.opened }]
      : [],
  );
}

/** @param {Game} game @param {"rule" | "match"} scope @param {Record<string, any>} values */
function within(game, scope, values) {
  const names = game.options.filter((option) => option.scope === scope).map(({ name }) => name);
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}
