// From the lessons to a real table.

import { fetchMenu } from "../shell/api.js";
import { noteAsMet } from "../shell/how-to-play.js";
import { setting } from "../shell/memory.js";
import { leaveOnce, openTable } from "../shell/opening.js";
import { buttonFor } from "../shell/overlays.js";
import { prefer } from "../shell/preferences.js";
import { usualLevelAndPace } from "../shell/quick-table.js";

/**
 * @param {import("../shell/opening.js").NewTable} table
 * @param {string} text @param {boolean} isTaught Its rules have just been, and need no welcome.
 */
export function dealButton(table, text, isTaught) {
  const sitDown = async () => {
    const { pace } = usualLevelAndPace(await fetchMenu());
    prefer("hints", true);
    if (isTaught) noteAsMet(table.game, table.options.rules);
    await openTable({ ...table, pace, name: setting("name", "") });
  };
  const onTap = () => leaveOnce(sitDown);
  return buttonFor({ text, kind: isTaught ? "primary" : undefined, onTap });
}
