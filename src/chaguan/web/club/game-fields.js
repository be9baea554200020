// The part of a form that chooses a game, its rule set and its options.

import { fetchMenu } from "../api/http.js";
import { loadPictures } from "../game-client/load.js";
import { loadOrReload } from "../loader/lazy.js";
import { optionFields, revealInvalidField } from "../options/fields.js";
import { lastUsedRules, OptionValues, saveLastUsedRules, seatCount } from "../options/values.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Game, Option } from "../api/types.js" */

/** @typedef {{game: string, options: Record<string, any>, seats: number}} Choice */

/**
 * @param {object} [wish]
 * @param {string} [wish.game] Chosen to begin with.
 * @param {Record<string, any>} [wish.options] For that game, in place of the player's usual ones.
 * @param {Record<string, any>} [wish.last] What this form last had for that game.
 * @param {Record<string, any>} [wish.usual] In place of the defaults, where an option has one.
 * @param {boolean} [wish.isGameFixed] Only the options are offered.
 * @param {(choice: Choice) => void} [wish.onChange] It is also told of the first choice.
 * @returns {Promise<{element: HTMLElement, chosen: () => Choice}>}
 */
export async function gameFields(wish = {}) {
  const { game: name, options, last = {}, usual = {}, isGameFixed, onChange } = wish;
  const games = (await fetchMenu()).games.map((game) => ({
    ...game,
    options: game.options.map((option) => withDefault(option, usual[option.name])),
  }));
  const first = games.find((game) => game.name === name) ?? games[0];
  const place = html("div", { class: "game-options" });
  /** @type {Choice} */
  let choice;
  let wanted = first;

  /** @param {Game} game */
  const choose = async (game) => {
    wanted = game;
    const settings = new OptionValues(game.options, {});
    if (game.name !== name) settings.adopt(usualOptions(game, {}));
    else settings.adopt(options ?? usualOptions(game, last));
    const fields = await optionFields(game, settings, (values) => {
      if (game !== wanted) return;
      choice = { game: game.name, options: values, seats: seatCount(game, values) };
      onChange?.(choice);
    });
    if (game === wanted) place.replaceChildren(...fields);
  };

  const [covers] = await Promise.all([
    !isGameFixed && gameChoice(games, first, choose),
    choose(first),
  ]);
  const element = html("div", { class: "game-fields" }, covers, place);
  element.addEventListener("invalid", revealInvalidField, { capture: true });
  // Mending an old sheet says nothing of what its keeper plays today.
  if (!isGameFixed) {
    document.addEventListener("submit", ({ target }) => {
      if (target === element.closest("form")) saveLastUsedRules(choice.game, choice.options);
    });
  }
  return { element, chosen: () => choice };
}

/** @param {Option} option @param {unknown} value @returns {Option} */
function withDefault(option, value) {
  /** @template {{default: unknown}} Having @param {Having} having */
  const changed = (having) => ({ ...having, default: having.default && (value ?? having.default) });
  return { ...changed(option), default_under: option.default_under.map(changed) };
}

/**
 * The player's usual rules, with the length of match that this form last had under them.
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
    const { cover } = await loadOrReload(loadPictures(game.name));
    const radio = { type: "radio", name: "game", value: game.name, checked: game === first };
    return html(
      "label",
      {},
      html("input", { ...radio, change: () => choose(game) }),
      html("span", { class: "felt", "aria-hidden": "true" }, cover()),
      say(`${game.name}.name`),
    );
  };
  const legend = html("legend", { class: "visually-hidden" }, say("club.game"));
  const labels = await Promise.all(games.map(label));
  return html("fieldset", { class: "game-choice" }, legend, ...labels);
}
