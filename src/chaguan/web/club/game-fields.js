// The part of a form that chooses a game, its rule set and its options.

import { fetchMenu } from "../shell/api.js";
import { html } from "../shell/dom.js";
import { needed } from "../shell/loading.js";
import { optionFields, unfold } from "../shell/option-fields.js";
import { Settings, seatCount } from "../shell/options.js";
import { keepUsualRules, usualRules } from "../shell/usual-options.js";
import { say } from "../shell/words.js";

/** @import { Game } from "../shell/new-table.js" */
/** @import { Option } from "../shell/options.js" */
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
    const settings = new Settings(game.options, {});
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
  element.addEventListener("invalid", unfold, { capture: true });
  // Mending an old sheet says nothing of what its keeper plays today.
  if (!isGameFixed) {
    document.addEventListener("submit", ({ target }) => {
      if (target === element.closest("form")) keepUsualRules(choice.game, choice.options);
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
  const rules = usualRules(game);
  const lengths = game.options
    .filter(({ name, scope }) => scope === "match" && name in last && last.rules === rules.rules)
    .map(({ name }) => [name, last[name]]);
  return { ...Object.fromEntries(lengths), ...rules };
}

/** @param {Game[]} games @param {Game} first @param {(game: Game) => void} choose */
async function gameChoice(games, first, choose) {
  /** @param {Game} game */
  const label = async (game) => {
    const { cover } = await needed(import(`../${game.name}/cover.js`));
    const radio = { type: "radio", name: "game", value: game.name, checked: game === first };
    return html(
      "label",
      {},
      html("input", { ...radio, change: () => choose(game) }),
      html("span", { class: "felt", "aria-hidden": "true" }, cover()),
      say(`${game.name}.name`),
    );
  };
  const legend = html("legend", { class: "spoken-only" }, say("club.game"));
  const labels = await Promise.all(games.map(label));
  return html("fieldset", { class: "game-choice" }, legend, ...labels);
}
