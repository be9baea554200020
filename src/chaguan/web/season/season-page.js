// The entry point of a season's page: standings, money, matches and ratings, one under another.

import { panel } from "../club/layout.js";
import { currentAddress } from "../host.js";
import { openRoomPage } from "../room/frame.js";
import { html, redraw } from "../ui/dom.js";
import { say } from "../words.js";
import { Choices } from "./choices.js";
import { exportsButton } from "./downloads.js";
import { sayDates, seasonName } from "./format.js";
import { LiveAnswer } from "./live-answer.js";
import { MatchesPanel } from "./matches.js";
import { MoneyPanel } from "./money.js";
import { gameRatings } from "./ratings.js";
import { closeSeason, editSeason } from "./season-dialogs.js";
import { seasonMenu } from "./season-menu.js";
import { ShortList } from "./short-list.js";
import { StandingsPanels } from "./standings.js";
import { unpaidLink } from "./unpaid.js";
import { columns, keyedButton } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { UnpaidSeason } from "./types.js" */

const UNPAID_AT_FIRST = 1;

openRoomPage("season").then(({ live, main }) => showSeason(live, main));

/** @param {LiveRoom} live @param {HTMLElement} main */
function showSeason(live, main) {
  const choices = new Choices(live);
  const standings = new StandingsPanels(live, choices, () => ratings.redraw());
  const money = live.me && new MoneyPanel(live, choices);
  const matches = new MatchesPanel(live, () => ({ season: choices.season.number }));
  const unpaid = live.me && unpaidElsewhere(live, choices);
  /** @type {ReturnType<typeof gameRatings>} */
  const ratings = gameRatings(live, () => standings.source.answer?.shown?.game);
  const heading = html("div", { class: "season-heading" });
  const keepersTools = html("div", { class: "button-row" });

  /** @param {number} number */
  const turnTo = (number) => {
    choices.chooseSeason(number);
    draw();
  };
  let drawnNumber = choices.season.number;
  const draw = () => {
    const { season } = choices;
    const title = html("h2", { dir: "auto" }, seasonName(season));
    const words = html("div", {}, title, html("p", {}, sayDates(season)));
    redraw(heading, words, seasonMenu(live, season.number, turnTo));
    redraw(keepersTools, ...(live.isKeeper ? keepersButtons(live, choices, standings) : []));
    if (season.number === drawnNumber) return;
    drawnNumber = season.number;
    standings.source.refresh();
    money?.source.refresh();
    matches.turnTo(1);
    unpaid?.redraw();
    scrollTo(0, 0);
  };
  live.watch(draw);
  draw();

  const download = exportsButton(live, () => choices);
  const tools = panel(undefined, download, keepersTools);
  tools.classList.add("unprinted");
  const first = [standings.tablePanel, standings.chartPanel, money?.element];
  const second = [ratings.element, tools, matches.element];
  main.append(heading, unpaid?.element ?? "", columns(first, second));
  if (money && currentAddress().searchParams.has("debts")) {
    const above = [standings.source.firstTry, unpaid?.firstTry];
    const drawn = [...above, money.source.firstTry, matches.source.firstTry];
    Promise.all(drawn).then(() => money.element.scrollIntoView());
  }
}

/** @param {LiveRoom} live @param {Choices} choices @param {StandingsPanels} standings */
function keepersButtons(live, choices, standings) {
  const edit = () => editSeason(live, choices, () => standings.source.refresh());
  const isCurrent = choices.season.ended_at === null;
  return [
    keyedButton("edit", say("season.edit.title"), edit),
    isCurrent && keyedButton("close", say("season.close.button"), () => closeSeason(live, choices)),
  ];
}

/** Link to the closed seasons that are not settled. @param {LiveRoom} live @param {Choices} choices */
function unpaidElsewhere(live, choices) {
  const element = html("div", { class: "stack unpaid-seasons" });
  /** @param {{unpaid: UnpaidSeason[]}} answer */
  const draw = ({ unpaid }) => {
    const closed = unpaid.filter(({ season }) => season < live.room.seasons.length);
    const others = closed.filter(({ season }) => season !== choices.season.number).reverse();
    const shown = list.shown(others, ({ own }) => own !== null);
    redraw(element, ...shown.map((each) => unpaidLink(live, each)), list.button(others));
  };
  const source = new LiveAnswer(live, () => "/unpaid", draw);
  const list = new ShortList(UNPAID_AT_FIRST, () => source.redraw());
  return { element, firstTry: source.firstTry, redraw: () => source.redraw() };
}
