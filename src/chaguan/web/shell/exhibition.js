// Choosing among a game's many rule sets: each is shown with its picture and its sources.

import { named } from "./art.js";
import { html } from "./dom.js";
import { onDemand } from "./loading.js";
import { buttonFor, openDialog } from "./overlays.js";
import { say } from "./words.js";

/** @import { Field, Game } from "./new-table.js" */

/**
 * A game's own `exhibit.js` may read further fields.
 * @typedef {{rules: string, region: string, difficulty: string, other_names: string[]}} Exhibit
 */
/** @typedef {(exhibit: Exhibit) => SVGElement} Picture */

const EVIDENCE = ["attested", "inferred", "ours"];

/**
 * The form's field for the rule set: the chosen one, and a way into the exhibition.
 * @param {Game} game @param {(rules: string) => void} onChange @returns {Promise<Field>}
 */
export async function exhibitField(game, onChange) {
  /** @type {{picture: Picture}} */
  const { picture } = await onDemand(import(`../${game.name}/exhibit.js`));
  const chosen = html("div", { class: "exhibit" });
  let rules = "";
  const change = buttonFor({
    text: say("exhibition.open", { count: game.exhibits.length }),
    onTap: () => openExhibition(game, picture, rules, onChange),
  });
  /** @param {Record<string, any>} values */
  const show = (values) => {
    const exhibit = game.exhibits.find((each) => each.rules === values.rules);
    if (!exhibit || rules === exhibit.rules) return;
    rules = exhibit.rules;
    chosen.replaceChildren(...introduction(game.name, exhibit, picture));
  };
  return { element: html("div", { class: "chosen-exhibit" }, chosen, change), show };
}

/**
 * @param {Game} game @param {Picture} picture
 * @param {string} chosen @param {(rules: string) => void} onChoose
 */
function openExhibition({ name, exhibits }, picture, chosen, onChoose) {
  /** @param {Exhibit} exhibit */
  const card = (exhibit) => {
    const { rules } = exhibit;
    const choose = buttonFor({
      text: say(rules === chosen ? "exhibition.keep" : "exhibition.choose"),
      label: say("exhibition.choose-named", { name: say(`${name}.rules.${rules}`) }),
      kind: "primary",
      onTap: () => {
        dialog.close();
        onChoose(rules);
      },
    });
    return html(
      "li",
      { class: "exhibit", "aria-current": rules === chosen && "true" },
      ...introduction(name, exhibit, picture),
      html("p", { class: "difficulty" }, say(`${name}.difficulty.${exhibit.difficulty}`)),
      evidence(name, rules),
      choose,
    );
  };
  const regions = [...new Set(exhibits.map(({ region }) => region))].map((region) =>
    html(
      "section",
      {},
      html("h3", {}, say(`${name}.region.${region}`)),
      html("ul", {}, ...exhibits.filter((each) => each.region === region).map(card)),
    ),
  );
  const about = html("p", {}, say(`${name}.exhibition.about`));
  const dialog = openDialog("exhibition", say(`${name}.exhibition.title`), [about, ...regions]);
}

/** @param {string} game @param {Exhibit} exhibit @param {Picture} picture */
function introduction(game, exhibit, picture) {
  const { rules, other_names: names } = exhibit;
  const name = say(`${game}.rules.${rules}`);
  const start = named(picture(exhibit), say("exhibition.start", { name }));
  return [
    html("div", { class: "cover" }, start),
    html("h4", {}, name, html("span", {}, say(`${game}.meaning.${rules}`))),
    html(
      "p",
      {},
      say(`${game}.rules-about.${rules}`),
      names.length > 0 && html("small", {}, say("exhibition.other-names", { names })),
    ),
  ];
}

/** @param {string} game @param {string} rules */
function evidence(game, rules) {
  const notes = EVIDENCE.map((kind) =>
    html(
      "div",
      {},
      html("dt", { class: kind }, say(`exhibition.${kind}`)),
      html("dd", {}, say(`${game}.${kind}.${rules}`)),
    ),
  );
  return html("dl", {}, ...notes);
}
