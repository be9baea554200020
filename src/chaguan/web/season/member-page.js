// The entry point of a member's page: ratings, head-to-head, figures and past matches.

import { panel, showPageError } from "../club/layout.js";
import { currentAddress, replaceAddress, withQuery } from "../host.js";
import { openRoomPage } from "../room/frame.js";
import { roomPath } from "../room/links.js";
import { memberName } from "../room/names.js";
import { html, redraw } from "../ui/dom.js";
import { say } from "../words.js";
import { exportsButton } from "./downloads.js";
import { figuresTables } from "./figures.js";
import { HeadToHead } from "./head-to-head.js";
import { LiveAnswer } from "./live-answer.js";
import { MatchesPanel } from "./matches.js";
import { memberRatings } from "./ratings.js";
import { seasonInQuery, seasonMenu } from "./season-menu.js";
import { aside, columns } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { MemberRecord } from "./types.js" */

openRoomPage("members").then(({ live, main }) => {
  const member = live.room.members[Number(currentAddress().pathname.split("/")[4]) - 1];
  const back = { href: roomPath(live.id, "/members"), text: say("room-page.tab.members") };
  if (member) showMember(live, main, member.id);
  else showPageError(main, say("error.room.no-member"), back);
});

/** @param {LiveRoom} live @param {HTMLElement} main @param {number} member */
function showMember(live, main, member) {
  let chosen = seasonInQuery(live, currentAddress().searchParams);
  const season = () => live.room.seasons[(chosen ?? live.room.seasons.length) - 1];
  const heading = html("div", { class: "season-heading" });
  const figures = html("div", { class: "stack" }, aside(say("season.loading")));
  const headToHead = new HeadToHead(live);

  /** @param {number} number */
  const turnTo = (number) => {
    chosen = number;
    const { pathname, hash } = currentAddress();
    replaceAddress(withQuery(pathname, { season: number }) + hash);
    source.refresh();
  };
  /** @param {MemberRecord} record */
  const draw = (record) => {
    const menu = seasonMenu(live, season().number, turnTo);
    const tables = figuresTables(record.figures, live.room.seasons[record.season - 1]);
    const empty = html("p", {}, say("season.member.no-matches"));
    redraw(figures, ...(tables.length > 0 ? [menu, ...tables] : [empty]));
    headToHead.draw(record);
  };
  const route = () => withQuery(`/members/${member}`, { season: season().number });
  const source = new LiveAnswer(live, route, draw);
  const drawName = () => redraw(heading, html("h2", {}, memberName(live, member)));
  live.watch(drawName);
  drawName();

  const figuresPanel = panel(say("season.file.figures"), source.problem, figures);
  const matches = new MatchesPanel(live, () => ({ member }));
  const tools = panel(
    undefined,
    exportsButton(live, () => ({ season: season() })),
  );
  tools.classList.add("unprinted");
  const first = [memberRatings(live, member), headToHead.element];
  main.append(heading, columns(first, [figuresPanel, matches.element, tools]));
}
