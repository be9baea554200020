// The panels of ratings: everybody's in one game, and one member's in each game.

import { panel } from "../club/layout.js";
import { memberLink } from "../room/names.js";
import { html, redraw } from "../ui/dom.js";
import { formatNumber, joinWithDots, say } from "../words.js";
import { sayMatches } from "./format.js";
import { LiveAnswer } from "./live-answer.js";
import { namedRow, namesTable } from "./names-table.js";
import { ShortList } from "./short-list.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Rating, Ratings } from "./types.js" */

const ROWS_AT_FIRST = 5;

/** @param {LiveRoom} live @param {() => string | undefined} chosenGame */
export function gameRatings(live, chosenGame) {
  const list = new ShortList(ROWS_AT_FIRST, () => ratings.redraw());
  const ratings = ratingsPanel(live, ({ games, minimum }) => {
    // Ratings carry on into a season in which nothing has been played yet.
    const game = chosenGame() ?? Object.keys(games)[0];
    const all = games[game];
    if (!all) return [];
    const isOwn = (/** @type {Rating} */ { member }) => member === live.me?.id;
    const rows = list.shown(all, isOwn).map((row) => {
      const count = html("small", {}, sayStanding(row, all, minimum));
      const who = html("div", {}, memberLink(live, row.member), count);
      return namedRow(who, [ratingFigure(row)], isOwn(row));
    });
    const headings = [say("season.column.name"), say("season.column.rating")];
    return [
      aside(say("season.ratings.in-game", { game: say(`${game}.name`) })),
      namesTable("ratings", headings, rows),
      list.button(all),
    ];
  });
  return ratings;
}

/** @param {LiveRoom} live @param {number} id */
export function memberRatings(live, id) {
  return ratingsPanel(live, ({ games, minimum }) =>
    Object.entries(games).flatMap(([game, all]) => {
      const own = all.find(({ member }) => member === live.person(id).id);
      if (!own) return [];
      const { rating, uncertainty } = own;
      const [low, high] = [rating - uncertainty, rating + uncertainty].map(formatNumber);
      return html(
        "div",
        { class: "rating" },
        html("h3", {}, say(`${game}.name`)),
        ratingFigure(own),
        html("p", {}, say("season.ratings.between", { low, high })),
        aside(sayStanding(own, all, minimum)),
      );
    }),
  ).element;
}

/** It is hidden while it has no content. @param {LiveRoom} live @param {(ratings: Ratings) => Child[]} contentOf */
function ratingsPanel(live, contentOf) {
  const place = html("div", { class: "stack" });
  /** @param {Ratings} ratings */
  const draw = (ratings) => {
    const { start, minimum } = ratings;
    const content = contentOf(ratings);
    element.hidden = content.length === 0;
    redraw(place, ...content, aside(say("season.ratings.about", { start, minimum })));
  };
  const source = new LiveAnswer(live, () => "/ratings", draw);
  const element = panel(say("season.ratings.title"), source.problem, place);
  element.hidden = true;
  return { element, redraw: () => source.redraw() };
}

/** @param {Rating} rating @param {Rating[]} all @param {number} minimum */
function sayStanding({ rank, matches }, all, minimum) {
  const standing =
    rank === null
      ? say("season.needs-more", { count: minimum - matches })
      : say("season.ratings.rank", { rank, of: all.filter((each) => each.rank !== null).length });
  return joinWithDots([sayMatches(matches), standing]);
}

/** @param {Rating} rating */
function ratingFigure({ rating, uncertainty }) {
  const figure = html("strong", {}, formatNumber(rating));
  return html("span", { class: "rating-figure" }, figure, ` ± ${uncertainty}`);
}
