// The home page: the games, and the matches that this browser has not finished.

import { call, openTable } from "./api.js";
import { html } from "./dom.js";
import { unfinishedSeats } from "./memory.js";
import { openNewTableForm } from "./new-table.js";
import { buttonFor, showError } from "./overlays.js";
import { say } from "./words.js";

/** @import { Game, Menu } from "./new-table.js" */

let opening = false;

/** @param {Game} game */
async function playAtOnce(game) {
  if (opening) return;
  opening = true;
  await openTable({ game: game.name, options: game.quick_options }).catch((error) => {
    opening = false;
    showError(error);
  });
}

/** @param {Game} game @param {Menu} menu */
async function card(game, menu) {
  const { cover } = await import(`../${game.name}/cover.js`);
  const name = say(`${game.name}.name`);
  const chinese = html("span", { class: "chinese", lang: "zh" }, say(`${game.name}.chinese`));
  const play = buttonFor({
    text: say("home.play"),
    label: say("home.play-game", { game: name }),
    kind: "primary",
    onTap: () => playAtOnce(game),
  });
  const options = buttonFor({
    text: say("home.options"),
    label: say("home.options-for", { game: name }),
    onTap: () => openNewTableForm(game, menu).catch(showError),
  });
  return html(
    "li",
    { class: "card" },
    html("div", { class: "cover" }, cover()),
    html("span", { class: "rule-sets" }, say("home.rule-sets", { count: game.rule_sets.length })),
    html("h2", {}, name, chinese),
    html("p", {}, say(`${game.name}.tagline`)),
    html("div", { class: "choices" }, play, options),
  );
}

function unfinished() {
  const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  const links = unfinishedSeats().map(({ id, game, opened }) =>
    html(
      "a",
      { class: "button", href: `/t/${id}` },
      say(`${game}.name`),
      html("small", {}, when.format(opened)),
    ),
  );
  return links.length ? [html("h2", {}, say("home.go-on")), html("div", {}, ...links)] : [];
}

const matches = html("section", { class: "unfinished" });
const cards = html("ul", { class: "cards" });
document.body.append(
  html(
    "header",
    {},
    html("span", { class: "seal", lang: "zh" }, "茶館"),
    html(
      "div",
      {},
      html("h1", {}, say("home.name")),
      html("p", { class: "welcome" }, say("home.welcome")),
    ),
  ),
  html("main", {}, matches, cards),
);

// The back button can bring this page back just as it was left.
addEventListener("pageshow", () => {
  opening = false;
  matches.replaceChildren(...unfinished());
});
matches.replaceChildren(...unfinished());

try {
  /** @type {Menu} */
  const menu = await call("/games");
  cards.append(...(await Promise.all(menu.games.map((game) => card(game, menu)))));
} catch (error) {
  showError(error);
}
