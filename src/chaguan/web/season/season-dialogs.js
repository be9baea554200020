// A keeper's dialogs for a season: its name and its league, and closing it.

import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { labelled, openForm } from "./form-dialog.js";
import { seasonName } from "./format.js";
import { LeagueFields } from "./league-fields.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Choices } from "./choices.js" */

/** The server checks this limit too. */
const MAX_NAME_LENGTH = 80;

/** It starts from the league that the keeper is looking at. @param {LiveRoom} live @param {Choices} choices */
export function editSeason(live, choices) {
  const { number, name } = choices.season;
  const box = nameBox(name, number);
  const fields = new LeagueFields(choices.league);
  const content = [labelled(say("season.edit.name"), box), fields.element];
  openForm(say("season.edit.title"), content, say("season.edit.save"), async () => {
    const change = { do: "set-season", season: number, title: box.value, ...fields.read() };
    choices.chooseLeague(undefined);
    await live.change(change);
  });
}

/** @param {LiveRoom} live @param {Choices} choices */
export function closeSeason(live, { season }) {
  const { number } = season;
  const [closing, next] = [nameBox(season.name, number), nameBox("", number + 1)];
  const count = live.room.open.filter((item) => item.has_scores).length;
  const content = [
    html("p", {}, say("season.close.about")),
    count > 0 && html("p", { class: "caution" }, say("season.close.unfinished", { count })),
    labelled(say("season.close.this-name"), closing),
    labelled(say("season.close.next-name"), next),
  ];
  const title = say("season.close.title", { name: seasonName(season) });
  openForm(title, content, say("season.close.confirm"), async () => {
    if (closing.value !== season.name) {
      const { league } = live.room.seasons[number - 1];
      await live.change({ do: "set-season", season: number, title: closing.value, ...league });
    }
    await live.change({ do: "close-season", season: number, title: next.value });
    const name = seasonName(live.room.seasons[number] ?? { name: next.value, number: number + 1 });
    return say("season.close.done", { name });
  });
}

/** @param {string} value @param {number} number */
function nameBox(value, number) {
  const placeholder = seasonName({ name: "", number });
  return html("input", { value, placeholder, maxlength: MAX_NAME_LENGTH, dir: "auto" });
}
