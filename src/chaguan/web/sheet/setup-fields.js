// The fields for a sheet's setup: the game and its options, the players, who starts, and a title.

import { fetchJson } from "../api/http.js";
import { gameFields } from "../club/game-fields.js";
import { html } from "../ui/dom.js";
import { hasWords, say } from "../words.js";
import { valuesOf } from "./answers.js";
import { questions } from "./questions.js";

/** @import { Choice } from "../club/game-fields.js" */
/** @import { Field, Setup, Sheet } from "./types.js" */

/** People who sit down with real tiles play longer than a table here or in a tournament does. */
const USUAL_LENGTH = { rounds: 4 };

/**
 * Build the fields. `read()` returns what they hold.
 * @param {Partial<Sheet>} start
 * @param {{isGameFixed?: boolean, last?: Record<string, any>}} [config] As `gameFields` takes them.
 */
export async function setupFields(start, { isGameFixed, last } = {}) {
  const answers = chosenFirst(start);
  const title = html("input", { value: start.title, dir: "auto", autocomplete: "off" });
  const nameBoxes = html("div", { class: "names" });
  const first = html("div", { class: "stack" });
  /** @type {HTMLInputElement[]} A box whose seat is not in use keeps what was typed. */
  const boxes = [];
  /** @type {Field[]} */
  let firstFields = [];
  let seats = 0;
  let seatedFor = "";
  let asked = "";

  const names = () => boxes.slice(0, seats).map((box) => box.value.trim() || box.placeholder);
  const askWhoStarts = () => {
    for (const { name, type } of firstFields) {
      if (type === "seat" && answers[name] >= seats) delete answers[name];
    }
    first.replaceChildren(...questions(firstFields, names(), answers, () => {}).usual);
  };
  /** @param {Choice} choice */
  const onChange = async ({ game, options, seats: count }) => {
    if (count !== seats || game !== seatedFor) {
      seats = count;
      seatedFor = game;
      while (boxes.length < seats) boxes.push(nameBox(boxes.length, start.players?.[boxes.length]));
      nameBoxes.replaceChildren(
        ...boxes.slice(0, seats).map((box, seat) => labelledBox(game, seat, box)),
      );
      askWhoStarts();
    }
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
  nameBoxes.addEventListener("input", askWhoStarts);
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
    html("fieldset", {}, html("legend", {}, say("sheet-page.players")), nameBoxes),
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
    return { game: name, options, players: names(), first: given, title: title.value };
  };
  return { element, read, typedNames: () => boxes.map(({ value }) => value) };
}

/**
 * Return the first deal's conditions that differ from their defaults. The rest follow the rules.
 * @param {Partial<Sheet>} sheet @returns {Record<string, any>}
 */
export function chosenFirst({ first = {}, first_fields = [] }) {
  const chosen = first_fields.filter((field) => first[field.name] !== field.default);
  return Object.fromEntries(chosen.map(({ name }) => [name, first[name]]));
}

/**
 * Label a name's box with its seat, if the game names its seats: an option may refer to them.
 * @param {string} game @param {number} seat @param {HTMLInputElement} box
 */
function labelledBox(game, seat, box) {
  const key = `${game}.seat.${seat}`;
  return html("label", { class: "text-field" }, hasWords(key) && html("span", {}, say(key)), box);
}

/** @param {number} seat @param {string | undefined} name */
function nameBox(seat, name) {
  const placeholder = say("player", { number: seat + 1 });
  const attributes = { value: name, placeholder: placeholder, "aria-label": placeholder };
  return html("input", { ...attributes, dir: "auto", autocomplete: "off" });
}
