// The panels of a season's standings: the choice of game, the league table and the chart.

import { panel } from "../club/layout.js";
import { withQuery } from "../host.js";
import { html, redraw } from "../ui/dom.js";
import { say } from "../words.js";
import { Chart } from "./chart.js";
import { leagueName, sayMatches, sayPlayed } from "./format.js";
import { LeagueFields } from "./league-fields.js";
import { leagueTable } from "./league-table.js";
import { LiveAnswer } from "./live-answer.js";
import { ShortList } from "./short-list.js";
import { aside, keyedButton } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Choices } from "./choices.js" */
/** @import { League, Played, Standings } from "./types.js" */

const ROWS_AT_FIRST = 10;

export class StandingsPanels {
  #live;
  #choices;
  #onDraw;
  #fields;
  #chart;
  #table = html("div", { class: "stack" }, aside(say("season.loading")));
  #otherWay = html("div", { class: "stack" });
  #ranking;
  #rows = new ShortList(ROWS_AT_FIRST, () => this.source.redraw());

  /** @param {LiveRoom} live @param {Choices} choices @param {() => void} onDraw */
  constructor(live, choices, onDraw) {
    this.#live = live;
    this.#choices = choices;
    this.#onDraw = onDraw;
    this.#fields = new LeagueFields(choices.league, (league) => this.#rankBy(league));
    this.#ranking = html("div", { class: "stack", hidden: true });
    this.#ranking.append(this.#fields.element, this.#otherWay);
    this.#chart = new Chart(live);
    const route = () => {
      const { season, played, otherLeague } = choices;
      return withQuery(`/seasons/${season.number}/standings`, { ...played, ...otherLeague });
    };
    /** @type {LiveAnswer<Standings>} */
    this.source = new LiveAnswer(live, route, (standings) => this.#draw(standings));
    const title = say("season.standings");
    this.tablePanel = panel(title, this.source.problem, this.#table, this.#ranking);
    this.chartPanel = panel(say("season.chart.title"), this.#chart.element);
    this.chartPanel.hidden = true;
  }

  /** @param {League | undefined} league */
  #rankBy(league) {
    this.#choices.chooseLeague(league);
    this.source.refresh();
  }

  /** @param {Standings} standings */
  #draw(standings) {
    const { played, shown, league, rows } = standings;
    const { season, otherLeague } = this.#choices;
    this.#ranking.hidden = shown === null;
    this.chartPanel.hidden = shown === null;
    if (shown === null) {
      const empty = say(season.ended_at === null ? "season.empty" : "season.was-empty");
      redraw(this.#table, html("p", {}, empty));
    } else {
      const visible = this.#rows.shown(rows, ({ member }) => member === this.#live.me?.id);
      const table = leagueTable(this.#live, league, visible);
      redraw(this.#table, this.#games(played, shown), table, this.#rows.button(rows));
    }
    this.#fields.show(this.#choices.league);
    const back = say("season.back-to-own", { way: leagueName(season.league) });
    redraw(
      this.#otherWay,
      otherLeague && aside(say("season.other-way")),
      otherLeague && keyedButton("own", back, () => this.#rankBy(undefined)),
    );
    this.#chart.draw(standings);
    this.#onDraw();
  }

  /** Each rule set has its own table. @param {Played[]} played @param {Played} shown */
  #games(played, shown) {
    if (played.length === 1) return aside(`${sayPlayed(shown)} · ${sayMatches(shown.matches)}`);
    const buttons = played.map((each) => {
      const choose = () => {
        this.#choices.choosePlayed(each);
        this.source.refresh();
      };
      const isShown = each.game === shown.game && each.rules === shown.rules;
      const words = html("span", {}, sayPlayed(each), html("small", {}, sayMatches(each.matches)));
      const key = `${each.game} ${each.rules}`;
      return keyedButton(key, words, choose, { "aria-pressed": String(isShown) });
    });
    const attributes = { class: "games", role: "group", "aria-label": say("season.column.game") };
    return html("div", attributes, ...buttons);
  }
}
