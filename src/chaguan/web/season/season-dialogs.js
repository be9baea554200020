// A keeper's dialogs for a season: its name and its league, and closing it.

import { openForm, titleField } from "../room/forms.js";
import { html } from "../ui/dom.js";
import { showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { seasonName } from "./format.js";
import { LeagueFields } from "./league-fields.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Choices } from "./choices.js" */

/**
 * The form starts from the league that the keeper is looking at.
 * @param {LiveRoom} live @param {Choices} choices @param {() => void} onSaved
 */
export function editSeason(live, choices, onSaved) {
  const { number, name } = choices.season;
  const { input, element } = seasonField(say("season.edit.name"), name, number);
  const fields = new LeagueFields(choices.league);
  const content = [element, fields.element];
  const form = { title: say("season.edit.title"), content, action: say("season.edit.save") };
  openForm(form, async () => {
    await live.change({ do: "set-season", season: number, title: input.value, ...fields.read() });
    choices.chooseLeague(undefined);
    onSaved();
  });
}

/** @param {LiveRoom} live @param {Choices} choices */
export function closeSeason(live, { season }) {
  const { number } = season;
  const closing = seasonField(say("season.close.this-name"), season.name, number);
  const next = seasonField(say("season.close.next-name"), "", number + 1);
  const count = live.room.open.filter((item) => item.has_scores).length;
  const content = [
    say("season.close.about"),
    count > 0 && html("p", { class: "caution" }, say("season.close.unfinished", { count })),
    closing.element,
    next.element,
  ];
  const title = say("season.close.title", { name: seasonName(season) });
  const dialog = openForm({ title, content, action: say("season.close.confirm") }, async () => {
    if (closing.input.value !== season.name) {
      const naming = { title: closing.input.value, ...live.room.seasons[number - 1].league };
      await live.change({ do: "set-season", season: number, ...naming });
    }
    await live.change({ do: "close-season", season: number, title: next.input.value });
    // Another keeper may have closed it first, and named the next.
    const begun = live.room.seasons[number] ?? { name: next.input.value, number: number + 1 };
    dialog.close();
    showNotice(say("season.close.done", { name: seasonName(begun) }), "info");
  });
}

/** A season with no name goes by its number. @param {string} label @param {string} name @param {number} number */
function seasonField(label, name, number) {
  const field = titleField(label, name);
  field.input.required = false;
  field.input.placeholder = seasonName({ name: "", number });
  return field;
}
