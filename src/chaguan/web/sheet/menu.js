// What is done only now and then: mending the head, finishing early, and taking the sheet away.

import { sayFailure } from "../api/http.js";
import { askToChoose } from "../club/choice-dialog.js";
import { clubIcon } from "../club/icons.js";
import { loadOnDemand } from "../loader/lazy.js";
import { buttonFor, field, languageSelect } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog, showError } from "../ui/overlays.js";
import { language, say } from "../words.js";
import { hasEntries } from "./live-sheet.js";

/** @import { ClubIcon } from "../club/icons.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Sheet } from "./types.js" */

/** @param {LiveSheet} live */
export function openMenu(live) {
  const { may_write, tournament, is_over, version, first_fields } = live.sheet;
  /** @param {ClubIcon} symbol @param {string} text @param {() => Promise<unknown>} action */
  const item = (symbol, text, action) => {
    const onTap = () => {
      dialog.close();
      action().catch((error) => showError(sayFailure(error)));
    };
    const button = buttonFor({ text, onTap });
    button.prepend(clubIcon(symbol));
    return button;
  };
  const mend = async () => (await loadOnDemand(import("./mending.js"))).openMending(live);
  const chooseFirst = async () => (await loadOnDemand(import("./mending.js"))).openFirstDeal(live);
  const mayChooseFirst = tournament && live.organisersKey && first_fields.length > 0;
  const finish = async () => {
    if (await confirmFinish(live.sheet)) await live.change({ do: "finish", seen: version });
  };
  const file = { class: "button", href: `${live.address}/sheet.csv?language=${language}` };
  const dialog = openDialog("menu", say("sheet-page.more"), [
    may_write && !tournament && item("brush", say("sheet-page.mend"), mend),
    mayChooseFirst && item("brush", say(`entry.field.${first_fields[0].name}`), chooseFirst),
    may_write && !is_over && item("flag", say("sheet-page.finish"), finish),
    html("a", { ...file, download: true }, icon("download"), say("sheet-page.download")),
    item("print", say("sheet-page.print"), async () => print()),
    field(say("settings.language"), languageSelect(), () => ""),
  ]);
}

/** @param {Sheet} sheet To finish a tournament's table with no scores is to waive it. */
async function confirmFinish(sheet) {
  const { tournament } = sheet;
  if (!tournament || hasEntries(sheet)) return true;
  const about = html("p", {}, say("sheet-page.finish-blank"));
  return askToChoose(
    "waiving",
    say("tournament.place", tournament),
    [about],
    [
      [say("sheet-page.settled.leave"), false],
      [say("tournament.paper.waive"), true],
    ],
  );
}
