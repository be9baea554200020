// The table that one tap on a game's card opens, and a line that describes it.

import { setting } from "./memory.js";
import { Settings, sayChoice, seatCount } from "./options.js";
import { usualSettings } from "./usual-options.js";
import { dotted, say } from "./words.js";

/** @import { Game, Menu } from "./new-table.js" */

/** More would not fit on a phone's card. */
const MOST_OPTIONS_NAMED = 2;

/** @param {Menu} menu What this player last chose, where this server offers it. */
export function usualLevelAndPace({ levels, paces }) {
  const [level, pace] = [setting("level", ""), setting("pace", "")];
  return {
    level: levels.includes(level) ? level : "regular",
    pace: paces.includes(pace) ? pace : "normal",
  };
}

/** @param {Game} game @param {Menu} menu @returns {import("./opening.js").NewTable} */
export function quickTable(game, menu) {
  const options = usualSettings(game).inForce();
  const { level, pace } = usualLevelAndPace(menu);
  const seats = Array(seatCount(game, options)).fill(level);
  seats[setting(`side.${game.name}`, 0)] = "human";
  return { game: game.name, options, seats, pace, name: setting("name", "") };
}

/** @param {Game} game @param {Menu} menu */
export function sayQuickTable(game, menu) {
  const { options } = quickTable(game, menu);
  const { level, pace } = usualLevelAndPace(menu);
  const plain = new Settings(game.options, game.quick_options);
  plain.adopt({ rules: options.rules });
  const changes = Object.entries(options)
    .filter(([name, value]) => value !== plain.inForce()[name])
    .map(([name, value]) => say("home.option-is", { name, value: sayChoice(value) }));
  const tooMany = changes.length > MOST_OPTIONS_NAMED;
  return dotted([
    say("home.under-rules", { rules: say(`${game.name}.rules.${options.rules}`) }),
    ...(tooMany ? [say("home.options-changed", { count: changes.length })] : changes),
    say(seatCount(game, options) > 2 ? "home.against-bots" : "page.bot", { level }),
    pace !== "normal" && say("home.at-pace", { pace }),
  ]);
}
