// The panel of past matches, a page at a time. Each leads to its review or its sheet.

import { deleteItem, hasRecord } from "../api/items.js";
import { panel } from "../club/layout.js";
import { withQuery } from "../host.js";
import { openForm } from "../room/forms.js";
import { matchPath, pathFromRoom } from "../room/links.js";
import { memberName } from "../room/names.js";
import { sayStake } from "../ui/amounts.js";
import { html, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, say, sayDate } from "../words.js";
import { formatPoints, sayPlayed } from "./format.js";
import { LiveAnswer } from "./live-answer.js";
import { aside, keyedButton } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Match, MatchPage } from "./types.js" */

export class MatchesPanel {
  #live;
  #page = 1;
  #list = html("div", { class: "stack" });

  /** @param {LiveRoom} live @param {() => {season?: number, member?: number}} whose */
  constructor(live, whose) {
    this.#live = live;
    const route = () => withQuery("/matches", { ...whose(), page: this.#page });
    /** @type {LiveAnswer<MatchPage>} */
    this.source = new LiveAnswer(live, route, (matches) => this.#draw(matches));
    this.element = panel(say("season.matches.title"), this.source.problem, this.#list);
    this.element.hidden = true;
  }

  /** @param {number} page */
  turnTo(page) {
    this.#page = page;
    return this.source.refresh();
  }

  /** @param {MatchPage} shown */
  #draw({ matches, page, pages }) {
    this.element.hidden = matches.length === 0;
    const items = matches.map((match) => this.#match(match));
    redraw(
      this.#list,
      html("ul", { class: "matches" }, ...items),
      pages > 1 && this.#pager(page, pages),
    );
  }

  /** @param {number} page @param {number} pages */
  #pager(page, pages) {
    /** @param {"first" | "back" | "forward" | "last"} way @param {number} to */
    const button = (way, to) => {
      const isDimmed = to === page || to < 1 || to > pages;
      const turn = async () => {
        if (isDimmed) return;
        await this.turnTo(to);
        this.element.scrollIntoView();
      };
      const label = say(`season.matches.${way}`);
      return keyedButton(way, icon(way), turn, {
        "aria-label": label,
        "aria-disabled": isDimmed && "true",
      });
    };
    return html(
      "div",
      { class: "pager" },
      button("first", 1),
      button("back", page - 1),
      html("span", {}, say("season.matches.page", { page, pages })),
      button("forward", page + 1),
      button("last", pages),
    );
  }

  /** @param {Match} match */
  #match(match) {
    const { id, kind, game, title, at, stake, bots, players } = match;
    const [, round, table] = id.split("-");
    const live = this.#live;
    const details = joinWithDots([
      sayDate(1000 * at),
      title && sayPlayed(match),
      round ? say("tournament.place", { round, table }) : say(`season.kind.${kind}`),
      sayStake({ game, options: { stake } }),
      bots > 0 && say("season.matches.bots", { count: bots }),
    ]);
    const scores = players.map(({ member, score, helped }) => {
      const mark = helped > 0 ? "*" : "";
      const points = players.length > 1 && html("b", {}, formatPoints(score) + mark);
      return html("li", {}, memberName(live, member), points);
    });
    const isHelped = players.length > 1 && players.some(({ helped }) => helped > 0);
    return html(
      "li",
      { "data-match": match.id },
      html("h3", { dir: "auto" }, title || sayPlayed(match)),
      aside(details),
      html("ol", { class: "scores" }, ...scores),
      players.length === 1 && aside(say("season.matches.alone")),
      isHelped && aside(`* ${say("season.matches.helped")}`),
      html("div", { class: "button-row" }, ...this.#actions(match)),
    );
  }

  /** @param {Match} match */
  #actions(match) {
    const { id, item, kind } = match;
    const roomId = this.#live.id;
    /** @param {string} href @param {string} text */
    const link = (href, text) => html("a", { class: "button", href }, text);
    const words = say(hasRecord(kind) ? "review.open" : "season.matches.sheet");
    const tournament = pathFromRoom(roomId, `/tournament/${item}`);
    const deleting = () => this.#askToDelete(match);
    return [
      link(matchPath(roomId, match), words),
      kind === "tournament" && link(tournament, say("season.kind.tournament")),
      this.#live.isKeeper &&
        keyedButton(id, say("room-page.delete"), deleting, { class: "button delete" }),
    ];
  }

  /** @param {Match} match */
  #askToDelete(match) {
    const { item, kind, title, at, players } = match;
    const isTournament = kind === "tournament";
    const names = players.map(({ member }) => this.#live.person(member).name);
    const which = [title || sayPlayed(match), sayDate(1000 * at)];
    if (!isTournament) which.push(names.join(say("list-separator")));
    const content = [
      html("p", { class: "caution" }, joinWithDots(which)),
      html("p", {}, say(isTournament ? "season.delete.all-tables" : "season.delete.about")),
    ];
    const question = say(isTournament ? "season.delete.tournament" : "season.delete.match");
    openForm({ title: question, content, action: say("page.delete-for-good") }, async () => {
      await deleteItem(kind, item, this.#live.token);
      await this.source.refresh();
    });
  }
}
