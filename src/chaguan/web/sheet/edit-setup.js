// The dialogs that edit a sheet's setup. Its lines stay, and the server scores them again.

import { isRefusal } from "../api/http.js";
import { fetchRoom } from "../api/rooms.js";
import { alternative, askToChoose } from "../club/forms.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { joinWithDots, say } from "../words.js";
import { valuesOf } from "./answers.js";
import { describeSetup } from "./conflicts.js";
import { totalsInWords } from "./format.js";
import { questions } from "./questions.js";
import { confirmHandingOn, roomSetupFields } from "./room-setup-fields.js";
import { chosenFirst, setupFields } from "./setup-fields.js";

/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Setup, Sheet } from "./types.js" */

/** Open the form for the names, title and rules. @param {LiveSheet} live */
export async function openSetupForm(live) {
  const { sheet } = live;
  const config = { isGameFixed: true };
  const { element, read } = sheet.room
    ? await roomSetupFields(await fetchRoom(sheet.room.id), sheet, config)
    : await setupFields(sheet, config);
  openForm(live, sheet.version, say("sheet-page.mend"), element, async (seen) => {
    const { game: _, ...edited } = read();
    if (sheet.room && !(await confirmHandingOn(live.sheet, edited.players))) return false;
    try {
      await live.change({ do: "set-up", seen, ...edited });
    } catch (error) {
      if (!isRefusal(error, "sheet.names-moved")) throw error;
      const verb = await askWhatMoved(live.sheet, edited, error.values);
      if (!verb) return false;
      await live.change({ do: verb, seen, ...edited });
    }
    return true;
  });
}

/** Open the one part of the setup that an organiser may change. @param {LiveSheet} live */
export function openFirstDeal(live) {
  const { first_fields, players, version } = live.sheet;
  const answers = chosenFirst(live.sheet);
  const { usual } = questions(first_fields, players, answers, () => {});
  const title = say(`entry.field.${first_fields[0].name}`);
  openForm(live, version, title, html("div", { class: "stack" }, ...usual), async (seen) => {
    const first = valuesOf(first_fields, answers);
    await live.change({ do: "set-up", seen, first }, live.organisersKey);
    return true;
  });
}

/**
 * Open a dialog with these fields and a Save button. After a conflict it shows the other change.
 * @param {LiveSheet} live @param {number} version The sheet's version that the fields show.
 * @param {string} title @param {HTMLElement} fields
 * @param {(seen: number) => Promise<boolean>} save Returns false if the keeper cancelled.
 */
function openForm(live, version, title, fields, save) {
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
    problem.append(" ", describeSetup(live.sheet), " ", say("sheet-page.clash.save-again"));
  };
  const content = [
    live.sheet.is_over && html("p", { class: "caution" }, say("sheet-page.is-settled")),
    html("p", { class: "aside" }, say("sheet-page.mend-about")),
  ];
  const form = html("form", { id: "setup", submit }, fields);
  const attributes = { class: "button primary", type: "submit", form: "setup" };
  const button = html("button", attributes, say("sheet-page.save"));
  const dialog = openDialog("edit-setup", title, [...content, form], [problem, button]);
}

/**
 * Ask whether players changed seats or names were swapped, showing the totals that each gives.
 * @param {Sheet} sheet @param {Omit<Setup, "game">} edited
 * @param {Record<string, any>} moved `old_seats` has each player's former place on the list, and
 *   `moves_seats` says whether that list is where they have sat all along.
 */
function askWhatMoved({ totals, opening, first, first_fields }, edited, moved) {
  /** @type {(number | null)[]} */
  const oldSeats = moved.old_seats;
  const { players } = edited;
  // A head start belongs to its seat.
  const openingOf = (/** @type {number} */ seat) => opening[seat] ?? opening[0];
  const gains = oldSeats.map((old) => (old === null ? 0 : totals[old] - opening[old]));
  const movedTotals = gains.map((gain, seat) => gain + openingOf(seat));
  const keptTotals = players.map((_, seat) => totals[seat] ?? openingOf(seat));
  const starters = first_fields
    .filter((field) => field.type === "seat" && moved.moves_seats)
    .map(({ name, default: usual }) => {
      const chosen = edited.first[name] ?? usual;
      const seat = chosen === first[name] ? oldSeats.indexOf(chosen) : chosen;
      return say("sheet-page.moved.starter", { field: name, name: players[seat] });
    });
  const names = say("sheet-page.moved.names");
  const seats = say(moved.moves_seats ? "sheet-page.moved.seats" : "sheet-seats.order");
  const content = [
    alternative(seats, [
      say(moved.moves_seats ? "sheet-page.moved.seats-about" : "sheet-seats.order-about"),
      joinWithDots(totalsInWords(players, movedTotals)),
      ...starters,
    ]),
    alternative(names, [
      say("sheet-page.moved.names-about"),
      joinWithDots(totalsInWords(players, keptTotals)),
    ]),
  ];
  return askToChoose("names-moved", say("sheet-page.moved.title"), content, [
    [seats, "swap-seats"],
    [names, "swap-names"],
  ]);
}
