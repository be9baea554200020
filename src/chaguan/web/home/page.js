// The home page: the games, the ways into the club, and the matches that this browser has played.

import { waysIn } from "../club/ways-in.js";
import { hasBegun } from "../learn/progress.js";
import { fetchMenu } from "./api.js";
import { html } from "./dom.js";
import { language } from "./language.js";
import { needed } from "./loading.js";
import { openNewTableForm } from "./new-table.js";
import { leaveOnce, openTable } from "./opening.js";
import { buttonFor, showError } from "./overlays.js";
import { listPastMatches, pastMatches } from "./past-matches.js";
import { quickTable, sayQuickTable } from "./quick-table.js";
import { languageSwitch } from "./settings.js";
import { teapot } from "./teapot.js";
import { listUnfinished, unfinished, watchTables } from "./unfinished.js";
import { say } from "./words.js";

/** @import { Game, Menu } from "./new-table.js" */

/** @param {string} game @param {string} name Learn stands out until its lessons are begun. */
function waysToLearn(game, name) {
  const learn = { href: `/learn/${game}`, class: !hasBegun(game) && "untried" };
  const book = { href: `/book/${game}`, "aria-label": say("learn.book-of", { game: name }) };
  return html(
    "div",
    { class: "learning" },
    html(
      "a",
      { ...learn, "aria-label": say("learn.learn-game", { game: name }) },
      say("learn.learn"),
    ),
    html("a", book, say("learn.book")),
  );
}

/** @param {Game} game @param {Menu} menu */
async function card(game, menu) {
  const { cover } = await needed(import(`../${game.name}/cover.js`));
  const name = say(`${game.name}.name`);
  const chinese = html("span", { class: "chinese", lang: "zh" }, say(`${game.name}.chinese`));
  const play = buttonFor({
    text: say("home.play"),
    label: say("home.play-game", { game: name }),
    kind: "primary",
    onTap: () => leaveOnce(() => openTable(quickTable(game, menu))),
  });
  const usual = html("p", { class: "usual", id: `usual-${game.name}` });
  play.setAttribute("aria-describedby", usual.id);
  // Another tab, or a page that the back button has left, may have changed what one tap deals.
  const describe = () => usual.replaceChildren(sayQuickTable(game, menu));
  for (const type of ["pageshow", "storage"]) addEventListener(type, describe);
  describe();
  const options = buttonFor({
    text: say("home.options"),
    label: say("home.options-for", { game: name }),
    onTap: () => openNewTableForm(game, menu, { withFriends: false }).catch(showError),
  });
  const friends = buttonFor({
    text: say("home.friends"),
    label: say("home.friends-for", { game: name }),
    symbol: "people",
    onTap: () => openNewTableForm(game, menu, { withFriends: true }).catch(showError),
  });
  return html(
    "li",
    { class: "card" },
    html("div", { class: "cover" }, cover()),
    html("span", { class: "rule-sets" }, say("home.rule-sets", { count: game.rule_sets.length })),
    html("h2", {}, name, language === "en" && chinese),
    html("p", {}, say(`${game.name}.tagline`)),
    usual,
    html("div", { class: "choices" }, play, options, friends),
    waysToLearn(game.name, name),
  );
}

async function showCards() {
  const menu = await needed(fetchMenu());
  cards.append(...(await Promise.all(menu.games.map((game) => card(game, menu)))));
}

function listMatches() {
  listUnfinished();
  listPastMatches();
}

if (language !== "en") document.title = say("home.name");

const cards = html("ul", { class: "cards" });
document.body.append(
  html(
    "header",
    {},
    html("span", { class: "seal", "aria-hidden": "true" }, "茶館"),
    html("h1", {}, say("home.name")),
    html("p", { class: "tagline" }, say("home.welcome")),
    teapot(),
    languageSwitch(),
  ),
  html("main", {}, unfinished, cards, waysIn("sheet", "calculator", "tournament"), pastMatches),
  html("footer", {}, say("home.promise")),
);

// The back button can bring this page back just as it was left.
addEventListener("pageshow", listMatches);
listMatches();
watchTables(listMatches);
showCards();
