// One line, opened: each payment with its working, what stood there before, and ways to mend it.

import { paymentList } from "../table/score.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";
import { confirmResettling } from "./clash.js";
import { scoreRow } from "./figures.js";
import { dealName, describe, inFull, noteOf, roleOf, roundAndStreak } from "./wording.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Reckoned, Sheet, SheetLine } from "./types.js" */

/** @param {LiveSheet} live @param {Drafts} drafts @param {number} id It follows the sheet. */
export function openLine(live, drafts, id) {
  const body = html("div", { class: "stack" });
  const actions = html("div", { class: "button-row" });
  const dialog = openDialog(
    "line",
    say("sheet-page.line"),
    [body],
    live.sheet.may_write ? [actions] : [],
  );
  const heading = /** @type {HTMLElement} */ (dialog.querySelector("h2"));
  let shownVersion = -1;

  /** @param {"strike" | "restore"} verb @param {number} seen */
  const send = async (verb, seen) => {
    try {
      if (live.sheet.is_over && !(await confirmResettling(live.sheet, verb, id))) return;
      await live.change({ do: verb, seen, line: id });
      dialog.close();
    } catch (error) {
      showError(error);
    }
  };
  /** @param {Parameters<Drafts["begin"]>[0]} start */
  const write = (start) => {
    dialog.close();
    drafts.begin(start);
  };
  /** @param {SheetLine} line @param {number} seen */
  const buttons = ({ is_struck, entry }, seen) => {
    const restore = { text: say("sheet-page.restore"), onTap: () => send("restore", seen) };
    if (is_struck) return [buttonFor({ ...restore, kind: "primary" })];
    const correct = { text: say("sheet-page.correct"), onTap: () => write({ entry, line: id }) };
    const putBefore = () => write({ entry: {}, before: id });
    return [
      buttonFor({ text: say("sheet-page.strike"), onTap: () => send("strike", seen) }),
      buttonFor({ text: say("sheet-page.put-before"), onTap: putBefore }),
      buttonFor({ ...correct, kind: "primary" }),
    ];
  };
  const show = () => {
    const { sheet } = live;
    const line = sheet.lines.find((each) => each.id === id);
    if (!line || sheet.version === shownVersion) return;
    shownVersion = sheet.version;
    const title = line.is_struck ? say("sheet-page.struck-line") : dealName(sheet, line.deal);
    heading.textContent = title;
    dialog.ariaLabel = title;
    body.replaceChildren(...details(sheet, line));
    actions.replaceChildren(...buttons(line, sheet.version));
  };
  show();
  live.watch(show, dialog);
  return dialog;
}

/** @param {Sheet} sheet @param {SheetLine} line */
function details(sheet, line) {
  const earlier = line.earlier.map((entry) => html("li", {}, html("s", {}, inFull(sheet, entry))));
  const past = [html("h3", {}, say("sheet-page.earlier")), html("ol", {}, ...earlier.reverse())];
  return [
    ...(line.is_struck
      ? [html("p", {}, html("s", {}, inFull(sheet, line.entry)))]
      : reckoning(sheet, line)),
    ...(earlier.length ? past : []),
  ];
}

/** @param {Sheet} sheet @param {Reckoned} line */
function reckoning(sheet, { entry, conditions, scores, payments, is_miscounted }) {
  const { players } = sheet;
  const roles = players.map((name, seat) => {
    const role = roleOf(conditions, seat);
    return role && say("sheet-page.had-role", { name, role });
  });
  return [
    html("p", { class: "told" }, joinWithDots([describe(sheet, entry), noteOf(entry)])),
    html("p", { class: "aside" }, joinWithDots([...roles, ...roundAndStreak(sheet, conditions)])),
    ...(is_miscounted ? [html("p", { class: "problem" }, say("sheet-page.miscounted"))] : []),
    ...(entry.final_totals ? [html("p", { class: "aside" }, say("sheet-page.paper-stands"))] : []),
    scoreRow(scores, players),
    paymentList(payments, players),
  ];
}
