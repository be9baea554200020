// A score sheet's page, /sheet/ID, for its keeper and for those who follow it.

import { frame, turnAway } from "../club/frame.js";
import { clubIcon } from "../club/icons.js";
import { pathTo, placeOf } from "../club/keys.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { closeDialogs, showNotice, topDialog } from "../ui/overlays.js";
import { joinWithDots, say, sayGameAndRules } from "../words.js";
import { takeCalculated } from "./calculator.js";
import { Drafts } from "./drafts.js";
import { KeepersBar } from "./keepers-bar.js";
import { Ledger } from "./ledger.js";
import { openLine } from "./line-details.js";
import { LiveSheet } from "./live-sheet.js";
import { openMenu } from "./menu.js";
import { scoreboard } from "./scoreboard.js";
import { openSharing } from "./sharing.js";
import { summary } from "./summary.js";
import { describe } from "./wording.js";
import { roundWarning } from "./wrong-round.js";

/** @import { Sheet } from "./types.js" */

const live = new LiveSheet((why) => {
  closeDialogs();
  tools.hidden = true;
  const place = placeOf(live.id);
  if (!place || why.code !== "sheet.no-sheet") turnAway(main, why.message);
  else {
    const way = { href: pathTo("tournament", place.id), text: say("sheet-page.other-round.find") };
    turnAway(main, say("sheet-page.reseated.gone", place), way);
  }
});
const drafts = new Drafts(live, (wasSaved) => {
  bar.show();
  if (wasSaved) bringIntoView(live.sheet);
  offerCalculated();
});
const bar = new KeepersBar(live, drafts);
const ledger = new Ledger((id) => {
  openLine(live, drafts, id).addEventListener("close", () => topDialog() || ledger.focus(id));
});

const share = buttonFor({
  text: say("link.share"),
  symbol: "share",
  kind: "tool",
  onTap: () => openSharing(live),
});
const more = buttonFor({ text: say("sheet-page.more"), kind: "tool", onTap: () => openMenu(live) });
more.prepend(clubIcon("more"));
const tools = html("div", { class: "tools", hidden: true }, share, more);
const { main, retitle } = frame(say("sheet-page.name"), tools);
const trouble = html("p", { class: "problem unprinted", role: "status" });
const otherRound = html("p", { class: "caution other-round unprinted", role: "status" });
const totals = html("div");
const board = html(
  "section",
  { class: "scoreboard", "aria-label": say("page.score") },
  totals,
  otherRound,
  trouble,
);
const sums = html("div", { class: "summary" });
const news = html("p", { class: "visually-hidden", role: "status" });

/** @type {Sheet | undefined} */
let drawn;

function draw() {
  const keyTrouble = live.hasSheet && !live.sheet.may_write ? live.keyTrouble : "";
  trouble.textContent = live.isConnected ? keyTrouble : say("page.reconnecting");
  if (!live.hasSheet || JSON.stringify(live.sheet) === JSON.stringify(drawn)) return;
  const { sheet } = live;
  const before = drawn;
  const wasAtTheEnd = ledger.element.getBoundingClientRect().bottom <= innerHeight;
  drawn = sheet;
  showTitles(sheet);
  totals.replaceChildren(...scoreboard(sheet));
  otherRound.textContent = roundWarning(sheet);
  ledger.show(sheet);
  sums.replaceChildren(...summary(sheet));
  bar.show();
  if (!before) {
    arrive(sheet);
    return;
  }
  if (sheet.seated_at > before.seated_at && sheet.tournament && !drafts.draft && !topDialog()) {
    showNotice(say("sheet-page.reseated.title"), "info");
  }
  const changed = sheet.lines.filter(({ version }) => version > before.version);
  for (const { id } of changed) ledger.rowsOf(id)?.classList.add("fresh");
  const last = changed.findLast(({ is_struck }) => !is_struck);
  if (last) news.textContent = describe(sheet, last.entry);
  // Somebody who is reading further up is left in peace.
  const hasGrown = sheet.lines.length > before.lines.length;
  if ((hasGrown && wasAtTheEnd) || (sheet.is_over && !before.is_over)) bringIntoView(sheet);
}

/** @param {Sheet} sheet */
function arrive(sheet) {
  tools.hidden = false;
  main.append(ledger.element, html("div", { class: "beside-the-lines" }, sums, bar.element), news);
  bringIntoView(sheet);
  if (sheet.may_write) drafts.resume();
  offerCalculated();
}

/** @param {Sheet} sheet */
function showTitles(sheet) {
  const { title, tournament, may_write } = sheet;
  const following = !may_write && say("sheet-page.following");
  if (!tournament) {
    retitle(title || say("sheet-page.name"), joinWithDots([sayGameAndRules(sheet), following]));
    return;
  }
  const name = tournament.title || say("sheet-page.the-tournament");
  const back = html("a", { href: pathTo("tournament", tournament.id), dir: "auto" }, name);
  retitle(say("sheet-page.round-and-table", tournament), back, " · ", sayGameAndRules(sheet));
}

/** @param {Sheet} sheet The settlement if there is one, or else the line that was last written. */
function bringIntoView({ lines }) {
  const [latest] = [...lines].sort(
    (one, other) => other.version - one.version || other.id - one.id,
  );
  const target = sums.querySelector(".settlement") ?? (latest && ledger.rowsOf(latest.id));
  target?.scrollIntoView({ block: "nearest" });
}

/** A result from the calculator's page waits for any entry that was begun before it. */
function offerCalculated() {
  const entry = live.sheet.may_write && !drafts.draft && takeCalculated(live.sheet);
  if (entry) drafts.begin({ entry }, true);
}

main.append(board);
live.watch(draw);
live.line.connect();
