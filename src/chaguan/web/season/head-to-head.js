// The panel of how a member has fared against each of the others, game by game.

import { panel } from "../club/layout.js";
import { memberLink } from "../room/names.js";
import { html, redraw } from "../ui/dom.js";
import { say } from "../words.js";
import { namedRow, namesTable } from "./names-table.js";
import { ShortList } from "./short-list.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Meetings, MemberRecord } from "./types.js" */

const ROWS_AT_FIRST = 5;
const OUTCOMES = /** @type {const} */ (["ahead", "level", "behind"]);

export class HeadToHead {
  #live;
  /** @type {MemberRecord | undefined} */
  #record;
  #place = html("div", { class: "stack" });
  #list = new ShortList(ROWS_AT_FIRST, () => this.#record && this.draw(this.#record));
  element = panel(say("season.file.head-to-head"), this.#place);

  /** @param {LiveRoom} live */
  constructor(live) {
    this.#live = live;
    this.element.hidden = true;
  }

  /** @param {MemberRecord} record */
  draw(record) {
    const { member, meetings } = record;
    this.#record = record;
    this.element.hidden = meetings.length === 0;
    const tables = [...new Set(meetings.map(({ game }) => game))].flatMap((game) => {
      const ofGame = meetings.filter((each) => each.game === game);
      const heading = html("h3", {}, say(`${game}.name`));
      return [heading, this.#table(ofGame), this.#list.button(ofGame, game)];
    });
    const { name } = this.#live.person(member);
    redraw(this.#place, aside(say("season.member.head-to-head", { name })), ...tables);
  }

  /** @param {Meetings[]} meetings */
  #table(meetings) {
    const isOwn = (/** @type {Meetings} */ { other }) => other === this.#live.me?.id;
    const rows = this.#list.shown(meetings, isOwn).map((row) => {
      const counts = OUTCOMES.map((outcome) => String(row[outcome]));
      return namedRow(memberLink(this.#live, row.other), counts, isOwn(row));
    });
    const headings = ["against", ...OUTCOMES].map((name) => say(`season.column.${name}`));
    return namesTable("meetings", headings, rows);
  }
}
