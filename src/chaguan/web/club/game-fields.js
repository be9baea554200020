// The part of a form that chooses a game, its rule set and its options.

import { fetchMenu } from "../api/http.js";
import { loadCover } from "../game-client/load.js";
import { loadOrReload } from "../loader/lazy.js";
import { optionFields, revealInvalidField } from "../options/fields.js";
import { lastUsedRules, OptionValues, saveLastUsedRules, seatCount } from "../options/values.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Game, Option } from "../api/types.js" */
/** @typedef {{game: string, options: Record<string, any>, seats: number}} Choice */

/**
 * Build the fields. `chosen()` returns what they currently hold.
 * @param {object} [config]
 * @param {string} [config.game] The game that is selected at first.
 * @param {Record<string, any>} [config.options] For that game, in place of the player's usual ones.
 * @param {Record<string, any>} [config.last] The options that this form last had for it.
 * @param {Record<string, any>} [config.usual] Replacements for the options' defaults.
 * @param {boolean} [config.isGameFixed] Only the options are offered.
 * @param {string} [config.unfolded] A section of options that is open from the start.
 * @param {(choice: Choice) => void} [config.onChange] Also called with the initial choice.
 * @returns {Promise<{element: HTMLElement, chosen: () => Choice}>}
 */
export async function gameFields(config = {}) {
  const { game: name, options, last = {}, usual = {}, isGameFixed, unfolded, onChange } = config;
  const games = (await fetchMenu()).games.map((game) => ({
    ...game,
    options: game.options.map((option) => withDefault(option, usual[option.name])),
  }));
  const first = games.find((game) => game.name === name) ?? games[0];
  const optionsArea = html("div", { class: "game-options" });
  /** @type {Choice} */
  let choice;
  let wanted = first;

  /** @param {Game} game */
  const choose = async (game) => {
    wanted = game;
    const settings = new OptionValues(game.options, {});
    if (game.name !== name) settings.adopt(usualOptions(game, {}));
    else settings.adopt(options ?? usualOptions(game, last));
    /** @param {Record<string, any>} values */
    const onValues = (values) => {
      if (game !== wanted) return;
      choice = { game: game.name, options: values, seats: seatCount(game, values) };
      onChange?.(choice);
    };
    const fields = await optionFields(game, settings, onValues, unfolded);
    if (game === wanted) optionsArea.replaceChildren(...fields);
  };

  const [covers] = await Promise.all([
    !isGameFixed && gameChoice(games, first, choose),
    choose(first),
  ]);
  const element = html("div", { class: "game-fields" }, covers, optionsArea);
  element.addEventListener("invalid", revealInvalidField, { capture: true });
  // Editing an old sheet must not change the rules that its keeper usually plays.
  if (!isGameFixed) {
    document.addEventListener("submit", ({ target }) => {
      if (target === element.closest("form")) saveLastUsedRules(choice.game, choice.options);
    });
  }
  return { element, chosen: () => choice };
}

/** Replace an option's defaults. @param {Option} option @param {unknown} value @returns {Option} */
function withDefault(option, value) {
  /** @template {{default: unknown}} Having @param {Having} owner */
  const changed = (owner) => ({ ...owner, default: owner.default && (value ?? owner.default) });
  return { ...changed(option), default_under: option.default_under.map(changed) };
}

/**
 * Return the player's usual rules, with the match length that this form last had under them.
 * @param {Game} game @param {Record<string, any>} last
 */
function usualOptions(game, last) {
  const rules = lastUsedRules(game);
  const lengths = game.options
    .filter(({ name, scope }) => scope === "match" && name in last && last.rules === rules.rules)
    .map(({ name }) => [name, last[name]]);
  return { ...Object.fromEntries(lengths), ...rules };
}

/** @param {Game[]} games @param {Game} first @param {(game: Game) => void} choose */
async function gameChoice(games, first, choose) {
  /** @param {Game} game */
  const label = async (game) => {
    const cover = await loadOrReload(loadCover(game.name));
    const radio = { type: "radio", name: "game", value: game.name, checked: game === first };
    return html(
      "label",
      {},
      html("input", { ...radio, change: () => choose(game) }),
      html("span", { class: "felt", "aria-hidden": "true" }, cover),
      say(`${game.name}.name`),
    );
  };
  const legend = html("legend", { class: "visually-hidden" }, say("club.game"));
  const labels = await Promise.all(games.map(label));
  return html("fieldset", { class: "game-choice" }, legend, ...labels);
}
