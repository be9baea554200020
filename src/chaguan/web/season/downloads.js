// The dialog that saves a room's results as CSV files.

import { saveFile } from "../api/save-file.js";
import { withQuery } from "../host.js";
import { wideField } from "../room/forms.js";
import { buttonFor, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { language, say } from "../words.js";
import { seasonName } from "./format.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Season } from "../room/types.js" */
/** @import { League } from "./types.js" */

const FILES = ["standings", "matches", "figures", "head-to-head", "ratings", "members"];
const MONEY_FILES = ["debts", "payments", "accounts"];

/** @param {LiveRoom} live @param {() => {season: Season, otherLeague?: League}} shown */
export function exportsButton(live, shown) {
  const onTap = () => openDownloads(live, shown());
  return buttonFor({ text: say("sheet-page.download"), symbol: "download", onTap });
}

/** @param {LiveRoom} live @param {{season: Season, otherLeague?: League}} shown */
function openDownloads(live, { season, otherLeague }) {
  const period = select([season.number, ""], season.number, (number) =>
    number ? seasonName(season) : say("season.all-time"),
  );
  /** @param {string} name */
  const save = (name) => {
    const address = withQuery(`${live.address}/exports/${name}.csv`, {
      season: period.value || null,
      language,
      zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      utc_offset: -Math.round(new Date().getTimezoneOffset()),
      ...otherLeague,
    });
    return saveFile(address, live.token);
  };
  const buttons = [...FILES, ...(live.me ? MONEY_FILES : [])].map((name) => {
    const onTap = async () => {
      if (button.ariaDisabled) return;
      button.ariaDisabled = "true";
      await save(name).catch(showError);
      button.ariaDisabled = null;
    };
    const button = buttonFor({ text: say(`season.file.${name}`), onTap });
    return button;
  });
  openDialog("downloads", say("sheet-page.download"), [
    wideField(say("season.name"), period),
    html("div", { class: "files" }, ...buttons),
    aside(say("season.download.about")),
  ]);
}
