// From the lessons to a real table.

import { fetchMenu } from "../api/http.js";
import { lastUsedLevelAndPace } from "../options/values.js";
import { navigateOnce, openTable } from "../play/open-table.js";
import { loadSetting, setPreference } from "../storage.js";
import { markRulesSeen } from "../table/how-to-play.js";
import { buttonFor } from "../ui/controls.js";

/**
 * @param {import("../play/open-table.js").NewTable} table
 * @param {string} text @param {boolean} isTaught Its rules have just been, and need no welcome.
 */
export function dealButton(table, text, isTaught) {
  const sitDown = async () => {
    const { pace } = lastUsedLevelAndPace(await fetchMenu());
    setPreference("hints", true);
    if (isTaught) markRulesSeen(table.game, table.options.rules);
    await openTable({ ...table, pace, name: loadSetting("name", "") });
  };
  const onTap = () => navigateOnce(sitDown);
  return buttonFor({ text, kind: isTaught ? "primary" : undefined, onTap });
}
