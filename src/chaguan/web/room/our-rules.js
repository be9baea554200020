// A room's sets of rules, each of which opens a table or a score sheet.

import { panel } from "../club/layout.js";
import { navigateOnce } from "../play/open-table.js";
import { sayStake } from "../ui/amounts.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, say, sayGameAndRules } from "../words.js";
import { attempt, moreButton, openActions } from "./actions.js";
import { askToChange } from "./forms.js";
import { openTableAndGo } from "./go-to-table.js";
import { pathFromRoom } from "./links.js";
import { openRulesForm } from "./rules-form.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { Preset } from "./types.js" */

/** Draw the panel. A keeper with no rules is led to them by next-steps.js. @param {LiveRoom} live */
export function ourRules(live) {
  const { presets } = live.room;
  if (presets.length === 0) {
    const none = html("p", {}, say("room-rules.none"));
    return live.me && !live.isKeeper && panel(say("room-rules.title"), none);
  }
  const rows = presets.map((preset, place) => row(live, preset, place === 0));
  const add = buttonFor({
    text: say("room-rules.add"),
    key: "add",
    onTap: () => attempt(() => openRulesForm(live)),
  });
  const list = html("ul", { class: "our-rules" }, ...rows);
  return panel(say("room-rules.title"), list, live.isKeeper && add);
}

/** @param {Preset} preset */
function sayRules({ table }) {
  const bots = table.seats.filter((seat) => seat !== "human").length;
  return joinWithDots([
    sayGameAndRules(table),
    sayStake(table),
    bots > 0 && say("room-rules.bots", { count: bots }),
  ]);
}

/** @param {LiveRoom} live @param {Preset} preset @param {boolean} isUsual */
function row(live, preset, isUsual) {
  const { id, name } = preset;
  const words = [
    html("h3", {}, html("bdi", {}, name)),
    html("p", { class: "aside" }, sayRules(preset)),
  ];
  const { me } = live;
  if (!me) return html("li", {}, ...words);
  const tables = live.room.open.filter((item) => item.kind === "table" && item.preset === id);
  // The server would only seat a member at the waiting table, which has its own button above.
  const isWaiting = tables.some(({ free_seats }) => free_seats > 0);
  const hasSeat = tables.some(({ members }) => members.includes(me.id));
  const open = buttonFor({
    text: say("room-rules.open"),
    key: `open-${id}`,
    onTap: () => navigateOnce(() => openTableAndGo(live, { rules: id })),
  });
  if (isUsual && !hasSeat) open.classList.add("primary", "big");
  const href = pathFromRoom(live.id, `/club?room=${live.id}&rules=${id}&new=sheet`);
  const sheet = html("a", { class: "button", href }, icon("sheet"), say("sheet-page.name"));
  const more = live.isKeeper && moreButton(name, `more-${id}`, () => manage(live, id));
  const secondary = html("div", { class: "secondary" }, sheet, more);
  const buttons = html("div", { class: "button-row" }, !isWaiting && open, secondary);
  return html("li", {}, ...words, buttons);
}

/** @param {LiveRoom} live @param {number} rules */
function manage(live, rules) {
  const { presets } = live.room;
  const preset = presets.find(({ id }) => id === rules);
  if (!preset) return;
  const question = {
    title: say("room-page.delete-question", preset),
    content: [say("room-rules.delete-about")],
    action: say("room-page.delete"),
  };
  openActions(preset.name, [
    { text: say("room-rules.edit"), onTap: () => openRulesForm(live, preset) },
    preset !== presets[0] && {
      text: say("room-rules.make-usual"),
      about: say("room-rules.make-usual-about"),
      onTap: () => live.change({ do: "make-usual", rules }),
    },
    {
      text: say("room-page.delete"),
      onTap: () => askToChange(live, question, () => ({ do: "delete-rules", rules })),
    },
  ]);
}
