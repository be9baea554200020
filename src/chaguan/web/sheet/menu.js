// The dialogs behind the sheet's More and Share buttons.

import { sayFailure } from "../api/http.js";
import { downloadButton } from "../club/download-button.js";
import { askToChoose } from "../club/forms.js";
import { askToDelete, askToPutAway } from "../club/removing.js";
import { pathTo } from "../club/visited.js";
import { withdrawButton } from "../club/withdraw-button.js";
import { pocket } from "../host.js";
import { loadOnDemand } from "../loader/lazy.js";
import { buttonFor, field, languageSelect } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog, showError } from "../ui/overlays.js";
import { awakeSwitch } from "../ui/switches.js";
import { say } from "../words.js";
import { hasEntries } from "./live-sheet.js";
import { SEATING } from "./seating.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Sheet } from "./types.js" */

/**
 * Open the rarer actions: change seats, edit, finish, download, print and delete.
 * @param {LiveSheet} live @param {Drafts} drafts
 */
export function openMenu(live, drafts) {
  const { may_write, tournament, is_over, version, first_fields, room } = live.sheet;
  const { may_organise, may_delete, may_put_away } = live.sheet;
  /** @param {IconName} symbol @param {string} text @param {() => Promise<unknown>} action */
  const item = (symbol, text, action) => {
    const onTap = () => {
      dialog.close();
      action().catch((error) => showError(sayFailure(error)));
    };
    return buttonFor({ text, symbol, onTap });
  };
  const loadEditor = () => loadOnDemand(import("./edit-setup.js"));
  const editSetup = async () => (await loadEditor()).openSetupForm(live);
  const chooseFirst = async () => (await loadEditor()).openFirstDeal(live);
  const isOrganiser = room ? may_organise : live.organisersKey;
  const mayChooseFirst = tournament && isOrganiser && first_fields.length > 0;
  const changeSeats = () => drafts.begin({ entry: { kind: SEATING } });
  const mayChangeSeats = may_write && !tournament && !is_over;
  const finish = async () => {
    if (await confirmFinish(live.sheet)) await live.change({ do: "finish", seen: version });
  };
  const putAway = async () => room && askToPutAway(live.id, room);
  const remove = () => askToDelete({ kind: "sheet", id: live.id, room }, live.token);
  const dialog = openDialog("menu", say("sheet-page.more"), [
    mayChangeSeats && item("people", say("sheet-seats.change"), changeSeats),
    may_write && !tournament && item("brush", say("sheet-page.mend"), editSetup),
    mayChooseFirst && item("brush", say(`entry.field.${first_fields[0].name}`), chooseFirst),
    may_write && !is_over && item("flag", say("sheet-page.finish"), finish),
    may_put_away && !is_over && item("tick", say("club.put-away.title"), putAway),
    downloadButton(say("sheet-page.download"), `${live.address}/sheet.csv`, room !== null),
    item("print", say("sheet-page.print"), async () => print()),
    field(say("settings.language"), languageSelect(), () => ""),
    !is_over && awakeSwitch(),
    may_delete && item("close", say("club.delete.sheet"), remove),
  ]);
}

/** Ask before finishing a blank tournament table, which waives it. @param {Sheet} sheet */
async function confirmFinish(sheet) {
  const { tournament } = sheet;
  if (!tournament || hasEntries(sheet)) return true;
  const content = [html("p", {}, say("sheet-page.finish-blank"))];
  return askToChoose("waive-table", say("tournament.place", tournament), content, [
    [say("sheet-page.settled.leave"), false],
    [say("tournament.paper.waive"), true],
  ]);
}

/** Show the read-only link, and offer the one that allows writing. @param {LiveSheet} live */
export function openSharing(live) {
  const title = say("sheet-page.share.follow");
  if (pocket) {
    const lines = [say("pocket.server.for-sheet"), say("pocket.server.sheet-as-file")];
    loadOnDemand(import("../pocket/needs-server.js"))
      .then(({ openNeedsServer }) => openNeedsServer(title, ...lines))
      .catch(showError);
    return;
  }
  const { room, may_write } = live.sheet;
  const about = html("p", {}, say(room ? "club.share-in-room" : "sheet-page.share.follow-about"));
  const onTap = () => openKeepersLink(live);
  const keepers = buttonFor({ text: say("sheet-page.share.keep"), symbol: "phone", onTap });
  const name = room ? say("link.share") : title;
  const card = linkCard(pathTo("sheet", live.id), name);
  openDialog("link", name, [about, card], may_write && !room ? [keepers] : []);
}

/** @param {LiveSheet} live */
function openKeepersLink(live) {
  const { id, token, organisersKey } = live;
  const title = say("sheet-page.share.keep");
  // That key would open the whole tournament, and not just this table's sheet.
  if (token === organisersKey) {
    openDialog("link", title, [html("p", {}, say("sheet-page.share.by-organiser"))]);
    return;
  }
  const content = [
    html("p", {}, say("sheet-page.share.keep-about")),
    html("p", { class: "problem" }, say("sheet-page.share.warning")),
    linkCard(pathTo("sheet", id, token), title),
  ];
  const withdraw = withdrawButton([say("club.renew.sheet-about")], async () => {
    await live.renewKey();
    openKeepersLink(live);
  });
  // A table's key is for its tournament's organiser to withdraw.
  openDialog("link", title, content, live.sheet.tournament ? [] : [withdraw]);
}
