// The organiser's dialog for one table: hand over or withdraw its key, copy in its scores from
// paper, waive it, or clear what was written on it by mistake.

import { fetchJson, isRefusal } from "../api/http.js";
import { handleSubmit } from "../club/forms.js";
import { requireNumber, scoreBoxes } from "../club/number-box.js";
import { ownPathTo, pathTo } from "../club/visited.js";
import { withdrawButton } from "../club/withdraw-button.js";
import { totalsInWords } from "../sheet/format.js";
import { hasEntries } from "../sheet/live-sheet.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { linkCard } from "../ui/link-card.js";
import { openDialog, showError } from "../ui/overlays.js";
import { say } from "../words.js";

/** @import { Sheet } from "../sheet/types.js" */
/** @import { Organiser } from "./organiser.js" */

/** The range of a total. The server checks it too. */
const TOTALS = { low: -1_000_000_000, high: 1_000_000_000 };

/** @param {Organiser} organiser @param {number} round @param {number} table */
export async function openTableDialog(organiser, round, table) {
  const id = `${organiser.live.id}-${round}-${table}`;
  try {
    const [keys, sheet] = await Promise.all([organiser.tableKeys(), fetchSheet(id)]);
    // The table's own key, so that nothing passed on from its sheet can be the organiser's.
    const key = keys?.[round - 1][table - 1];
    const href = key ? pathTo("sheet", id, key) : ownPathTo("sheet", id, sheet.room);
    const { parts, save } = paperForm(sheet, organiser, () => dialog.close());
    const open = html("a", { class: "button", href }, say("tournament.key.open"));
    const title = say("tournament.place", { round, table });
    const link = key
      ? foldedKey(href, keyButton(organiser, round, table))
      : foldedLink(pathTo("sheet", id));
    const dialog = openDialog("table-dialog", title, [link, ...parts], [open, save]);
  } catch (error) {
    showError(error);
  }
}

/** @param {string} id @returns {Promise<Sheet>} */
function fetchSheet(id) {
  return fetchJson(`/club/sheets/${id}`);
}

/** @param {Organiser} organiser @param {number} round @param {number} table */
function keyButton(organiser, round, table) {
  const withdraw = async () => {
    await organiser.renewTableKey(`${organiser.live.id}-${round}-${table}`);
    await openTableDialog(organiser, round, table);
  };
  const lines = [say("club.renew.table-about", { round, table })];
  return withdrawButton(lines, withdraw, say("club.renew.table-done"));
}

/**
 * Draw the key collapsed, since this screen may be on the projector.
 * @param {string} path @param {Element} withdraw
 */
function foldedKey(path, withdraw) {
  return folded(say("tournament.key.show"), say("tournament.key.about"), () => [
    linkCard(path, say("tournament.key.link")),
    withdraw,
  ]);
}

/** Draw the plain link to a table in a room. @param {string} path */
function foldedLink(path) {
  const title = say("club.table-link");
  return folded(title, say("club.table-link-about"), () => [linkCard(path, title)]);
}

/** @param {string} title @param {string} about @param {() => Element[]} content Drawn when opened. */
function folded(title, about, content) {
  const summary = html("summary", {}, title);
  const details = html("details", {}, summary, html("p", { class: "aside" }, about));
  const fill = () => details.append(html("div", { class: "stack" }, ...content()));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {Sheet} first @param {Organiser} organiser @param {() => void} onSaved */
function paperForm(first, organiser, onSaved) {
  let sheet = first;
  let scores = boxesFor(sheet);
  const form = html("form", { id: "paper", class: "stack" });
  const save = html("button", { class: "button primary", form: "paper" });
  save.append(say("tournament.paper.save"));

  const draw = () => {
    /** @param {object} change */
    const onAct = (change) => {
      problem.replaceChildren();
      send(change).catch(showError);
    };
    const parts = [
      earlyWarning(sheet, onAct),
      html("h3", {}, say("tournament.paper.title")),
      ...cautions(sheet),
      scores.element,
      problem,
      waiver(sheet, onAct),
    ];
    form.replaceChildren(...parts);
  };
  /** Send a change. It is refused if the sheet has changed meanwhile. @param {object} change */
  const send = async (change) => {
    const body = { ...change, seen: sheet.version };
    try {
      await fetchJson(`/club/sheets/${sheet.id}/changes`, { body, token: organiser.token });
    } catch (error) {
      if (isRefusal(error, "sheet.clash")) await catchUp();
      throw error;
    }
    onSaved();
  };
  const catchUp = async () => {
    const before = sheet;
    sheet = await fetchSheet(sheet.id);
    // What was typed belongs to the players who were there, and not to their seats.
    const isReseated = sheet.seated_at > before.version;
    if (isReseated) scores = boxesFor(sheet);
    const totals = totalsInWords(sheet.players, sheet.totals);
    const message = say(isReseated ? "tournament.paper.reseated" : "tournament.paper.now", {
      totals,
    });
    problem.append(html("p", {}, message));
    draw();
  };
  const problem = handleSubmit(form, save, async () => {
    const typed = scores.boxes.map((box, seat) => requireNumber(box, sheet.players[seat], TOTALS));
    // Some tables write down what each player ends with, and others what each has won or lost.
    const areGains = hasBank(sheet) && Math.abs(sum(typed)) < sum(sheet.opening) / 2;
    if (areGains && sum(typed) !== 0) {
      throw new Error(say("error.entry.totals-unbalanced", { found: sum(typed), wanted: 0 }));
    }
    const totals = typed.map((each, seat) => (areGains ? sheet.opening[seat] + each : each));
    await send({ do: "final-scores", totals });
  });
  // Disable the Waive button once a score is typed: it is next to Save, and would discard it.
  form.addEventListener("input", () => {
    const isTyped = scores.boxes.some(({ value }) => value !== "");
    form.querySelector(".waiver button")?.toggleAttribute("disabled", isTyped);
  });
  draw();
  return { parts: [form], save };
}

/** @param {Sheet} sheet */
function boxesFor(sheet) {
  return scoreBoxes(sheet.players, hasEntries(sheet) ? sheet.totals : []);
}

/** @param {Sheet} sheet @param {(change: object) => void} onAct */
function earlyWarning(sheet, onAct) {
  const { tournament, is_finished } = sheet;
  if (!tournament || tournament.round <= tournament.current) return "";
  const clear = { text: say("tournament.paper.clear"), onTap: () => onAct({ do: "clear" }) };
  return html(
    "div",
    { class: "caution stack" },
    html("p", {}, say("sheet-page.other-round.warning", tournament)),
    (hasEntries(sheet) || is_finished) && buttonFor(clear),
  );
}

/** @param {Sheet} sheet */
function cautions(sheet) {
  const overriding = sheet.is_over
    ? "tournament.paper.has-scores"
    : "tournament.paper.still-playing";
  const parts = [
    sheet.unit === "wins" && html("p", { class: "caution" }, say("tournament.paper.by-games")),
    hasBank(sheet) && html("p", {}, say("tournament.paper.began", { total: sheet.opening[0] })),
    hasEntries(sheet) && html("p", { class: "caution" }, say(overriding)),
  ];
  return parts.filter((part) => part !== false);
}

/** @param {Sheet} sheet @param {(change: object) => void} onAct */
function waiver(sheet, onAct) {
  if (hasEntries(sheet)) return "";
  const button = sheet.is_finished
    ? { text: say("tournament.paper.unwaive"), onTap: () => onAct({ do: "clear" }) }
    : { text: say("tournament.paper.waive"), onTap: () => onAct({ do: "waive" }) };
  const about = html("p", { class: "aside" }, say("sheet-page.waived"));
  return html("div", { class: "waiver stack" }, buttonFor(button), about);
}

/** Return whether all begin with one bank, unlike a head start. @param {Sheet} sheet */
function hasBank({ opening }) {
  return opening.every((total) => total > 0 && total === opening[0]);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}
