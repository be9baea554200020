// The fields for a sheet's setup: the game and its options, the players, who starts, and a title.

import { fetchJson } from "../api/http.js";
import { gameFields } from "../club/game-fields.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { valuesOf } from "./answers.js";
import { PlayerBoxes } from "./player-boxes.js";
import { questions } from "./questions.js";
import { playersInLines } from "./seating.js";

/** @import { Choice } from "../club/game-fields.js" */
/** @import { Field, Setup, Sheet } from "./types.js" */

/** People who sit down with real tiles play longer than a table here or in a tournament does. */
const USUAL_LENGTH = { rounds: 4 };

/**
 * Build the fields. `read()` returns what they hold, and `setNames` fills in the players' boxes.
 * @param {Partial<Sheet>} start
 * @param {object} [config]
 * @param {boolean} [config.isGameFixed] As `gameFields` takes it.
 * @param {Record<string, any>} [config.last] Likewise.
 * @param {Element} [config.abovePlayers]
 * @param {(choice: Choice) => void} [config.onRules] Also called with the initial rules.
 */
export async function setupFields(start, { isGameFixed, last, abovePlayers, onRules } = {}) {
  const answers = chosenFirst(start);
  const title = html("input", { value: start.title, dir: "auto", autocomplete: "off" });
  const players = new PlayerBoxes(start.players ?? [], playersInLines(start));
  const first = html("div", { class: "stack" });
  /** @type {Field[]} */
  let firstFields = [];
  let asked = "";

  const askWhoStarts = () => {
    const seated = players.names().slice(0, players.seats);
    for (const { name, type } of firstFields) {
      if (type === "seat" && answers[name] >= seated.length) delete answers[name];
    }
    first.replaceChildren(...questions(firstFields, seated, answers, () => {}).usual);
  };
  /** @param {Choice} choice */
  const onChange = async ({ game, options, seats }) => {
    onRules?.({ game, options, seats });
    if (players.seatFor(game, seats)) askWhoStarts();
    const request = JSON.stringify([game, options.rules]);
    if (request === asked) return;
    asked = request;
    // If this fails, so will the form's own call, which then says why.
    const body = { game, options: { rules: options.rules } };
    const form = await fetchJson("/club/sheets/form", { body }).catch(() => null);
    if (request !== asked) return;
    if (form) firstFields = form.first_fields;
    else asked = "";
    askWhoStarts();
  };
  players.element.addEventListener("input", askWhoStarts);
  const game = await gameFields({
    game: start.game,
    options: start.options,
    last,
    isGameFixed,
    usual: USUAL_LENGTH,
    onChange,
  });

  const people = html(
    "div",
    { class: "stack" },
    html(
      "fieldset",
      {},
      html("legend", {}, say("sheet-page.players")),
      abovePlayers,
      players.element,
    ),
    first,
    html("label", { class: "text-field" }, say("sheet-page.title"), title),
  );
  // A new sheet starts with the game, which says how many play. An edit is mostly of a name.
  const parts = isGameFixed ? [people, game.element] : [game.element, people];
  const element = html("div", { class: "setup-fields" }, ...parts);
  /** @returns {Setup} */
  const read = () => {
    const { game: name, options } = game.chosen();
    // Until the fields have come, what was answered before stands.
    const given = firstFields.length || !isGameFixed ? valuesOf(firstFields, answers) : answers;
    return { game: name, options, players: players.names(), first: given, title: title.value };
  };
  /** @param {string[]} names */
  const setNames = (names) => players.fill(names);
  return { element, read, setNames, typedNames: () => players.typed() };
}

/**
 * Return the first deal's conditions that differ from their defaults. The rest follow the rules.
 * @param {Partial<Sheet>} sheet @returns {Record<string, any>}
 */
export function chosenFirst({ first = {}, first_fields = [] }) {
  const chosen = first_fields.filter((field) => first[field.name] !== field.default);
  return Object.fromEntries(chosen.map(({ name }) => [name, first[name]]));
}
