// Mending a sheet's head. Its lines stay, and are reckoned again.

import { isRefusal } from "../api/http.js";
import { askToChoose, side } from "../club/choice-dialog.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";
import { valuesOf } from "./answers.js";
import { setUpInWords } from "./clash.js";
import { chosenFirst, headFields } from "./head-fields.js";
import { questions } from "./questions.js";
import { totalsInWords } from "./wording.js";

/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Head, Sheet } from "./types.js" */

/** @param {LiveSheet} live */
export async function openMending(live) {
  const { sheet } = live;
  const { element, head } = await headFields(sheet, { isGameFixed: true });
  openHeadForm(live, sheet.version, say("sheet-page.mend"), element, async (seen) => {
    const { game: _, ...mended } = head();
    try {
      await live.change({ do: "set-up", seen, ...mended });
    } catch (error) {
      if (!isRefusal(error, "sheet.names-moved")) throw error;
      const verb = await askWhatMoved(live.sheet, mended, error.values.old_seats);
      if (!verb) return false;
      await live.change({ do: verb, seen, ...mended });
    }
    return true;
  });
}

/** @param {LiveSheet} live All that a tournament's organiser may change at a table's head. */
export function openFirstDeal(live) {
  const { first_fields, players, version } = live.sheet;
  const answers = chosenFirst(live.sheet);
  const { usual } = questions(first_fields, players, answers, () => {});
  const title = say(`entry.field.${first_fields[0].name}`);
  openHeadForm(live, version, title, html("div", { class: "stack" }, ...usual), async (seen) => {
    const first = valuesOf(first_fields, answers);
    await live.change({ do: "set-up", seen, first }, live.organisersKey);
    return true;
  });
}

/**
 * @param {LiveSheet} live @param {number} version The one that the fields show.
 * @param {string} title @param {HTMLElement} fields
 * @param {(seen: number) => Promise<boolean>} save False if the keeper thought better of it.
 */
function openHeadForm(live, version, title, fields, save) {
  let seen = version;
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    try {
      if (await save(seen)) dialog.close();
    } catch (error) {
      const isStale = isRefusal(error, "sheet.clash", "sheet.finished");
      problem.textContent = /** @type {Error} */ (error).message;
      if (isStale) await live.catchUp().then(showTheirs, () => {});
      form.oninput = isStale ? null : () => problem.replaceChildren();
    }
  };
  const showTheirs = () => {
    seen = live.sheet.version;
    problem.append(" ", setUpInWords(live.sheet), " ", say("sheet-page.clash.save-again"));
  };
  const content = [
    live.sheet.is_over && html("p", { class: "caution" }, say("sheet-page.is-settled")),
    html("p", { class: "aside" }, say("sheet-page.mend-about")),
  ];
  const form = html("form", { id: "head", submit }, fields);
  const attributes = { class: "button primary", type: "submit", form: "head" };
  const button = html("button", attributes, say("sheet-page.save"));
  const dialog = openDialog("mending", title, [...content, form], [problem, button]);
}

/**
 * A name has turned up in another seat. Both meanings are shown, with the totals that they give.
 * @param {Sheet} sheet @param {Omit<Head, "game">} mended
 * @param {number[]} oldSeats Each player's former seat.
 */
function askWhatMoved({ totals, opening, first, first_fields }, mended, oldSeats) {
  const { players } = mended;
  // A head start belongs to its seat.
  const following = oldSeats.map((old, seat) => totals[old] - opening[old] + opening[seat]);
  const starters = first_fields
    .filter((field) => field.type === "seat")
    .map(({ name, default: usual }) => {
      const chosen = mended.first[name] ?? usual;
      const seat = chosen === first[name] ? oldSeats.indexOf(chosen) : chosen;
      return say("sheet-page.moved.starter", { field: name, name: players[seat] });
    });
  const [names, seats] = [say("sheet-page.moved.names"), say("sheet-page.moved.seats")];
  const content = [
    side(seats, [
      say("sheet-page.moved.seats-about"),
      joinWithDots(totalsInWords(players, following)),
      ...starters,
    ]),
    side(names, [
      say("sheet-page.moved.names-about"),
      joinWithDots(totalsInWords(players, totals)),
    ]),
  ];
  return askToChoose("names-moved", say("sheet-page.moved.title"), content, [
    [seats, "swap-seats"],
    [names, "swap-names"],
  ]);
}
