// A sheet's setup fields in a room, where a player is picked by tapping a member.

import { fetchMenu } from "../api/http.js";
import { isAmong, memberChips, sayGuests } from "../club/member-chips.js";
import { applies, sayChoice } from "../options/values.js";
import { sayStake } from "../ui/amounts.js";
import { askToConfirm } from "../ui/confirm.js";
import { html } from "../ui/dom.js";
import { isSameName } from "../ui/player-names.js";
import { joinWithDots, say, sayGameAndRules } from "../words.js";
import { playersInLines } from "./seating.js";
import { setupFields } from "./setup-fields.js";

/** @import { Game } from "../api/types.js" */
/** @import { Choice } from "../club/game-fields.js" */
/** @import { Room } from "../room/types.js" */
/** @import { Sheet } from "./types.js" */

/**
 * Build the fields. `read()` returns what they hold, and throws if a player has no name.
 * @param {Room} room @param {Partial<Sheet>} start
 * @param {{isGameFixed?: boolean, areRulesChosen?: boolean}} [config]
 */
export async function roomSetupFields(room, start, { isGameFixed, areRulesChosen } = {}) {
  const chips = memberChips(room);
  const about = say(isGameFixed ? "club.members.rename-about" : "club.members.tap");
  const guests = html("p", { class: "caution guest-note", role: "status" });
  const abovePlayers = html(
    "div",
    { class: "stack member-picker" },
    html("p", { class: "aside" }, about),
    chips.element,
  );
  const { games } = await fetchMenu();
  const inBrief = html("strong", { class: "rules-in-brief" });
  const onRules = (/** @type {Choice} */ rules) => inBrief.replaceChildren(sayRules(games, rules));
  const fields = await setupFields(start, { isGameFixed, abovePlayers, onRules });
  const names = () => fields.typedNames().map((name) => name.trim());

  const showPicked = () => {
    for (const box of chips.boxes) box.checked = isAmong(box.value, names());
    // A name that is on the sheet already keeps its member, who may since have left.
    const added = names().filter((name) => !isAmong(name, start.players ?? []));
    guests.textContent = sayGuests(room, added);
  };
  for (const box of chips.boxes) {
    // This comes before the same event reaches `showPicked`.
    box.addEventListener("input", () => fields.setNames(toggled(names(), box.value)));
  }
  fields.element.addEventListener("input", showPicked);
  fields.element.querySelector(".names")?.after(guests);
  showPicked();
  if (areRulesChosen) foldRules(fields.element, inBrief);

  const read = () => {
    const setup = fields.read();
    // An empty box's placeholder, such as "Player 3", would become a guest of the room.
    const areNamed = setup.players.every((name) => names().includes(name));
    if (!areNamed) throw new Error(say("club.members.empty-seat"));
    return setup;
  };
  return { element: fields.element, read };
}

/** Say the game, how long it lasts and its stake. @param {Game[]} games @param {Choice} choice */
function sayRules(games, choice) {
  const { game, options } = choice;
  const declared = games.find(({ name }) => name === game)?.options ?? [];
  const lengths = declared
    .filter((option) => option.scope === "match" && !option.is_amount && applies(option, options))
    .filter(({ name }) => options[name])
    .map(({ name }) => {
      const setting = { name: say(`option.${name}`), value: sayChoice(options[name]) };
      return say("club.members.setting", setting);
    });
  return joinWithDots([sayGameAndRules(choice), ...lengths, sayStake(choice)]);
}

/**
 * Fold the room's own rules below the players. A line stays in sight, since a length that suits a
 * table online may be too short for an evening with real tiles.
 * @param {Element} form @param {Element} inBrief
 */
function foldRules(form, inBrief) {
  const summary = html("summary", {}, say("club.members.rules"));
  const fold = html("details", {}, summary, ...form.querySelectorAll(".game-fields"));
  fold.addEventListener("invalid", () => fold.setAttribute("open", ""), { capture: true });
  form.append(inBrief, fold);
}

/**
 * Ask before a player's scores go to somebody else, who may only have come to take their seat.
 * @param {Sheet} sheet @param {string[]} names The players as they would be.
 */
export async function confirmHandingOn(sheet, names) {
  const scorers = [...playersInLines(sheet)].map((player) => sheet.players[player]);
  const going = scorers.filter((name) => !isAmong(name, names));
  const coming = names.filter((name) => !isAmong(name, sheet.players));
  if (going.length === 0 || coming.length === 0) return true;
  const lines = [say("club.hand-on.about", { going, coming }), say("club.hand-on.instead")];
  return askToConfirm(say("club.hand-on.title"), lines, say("club.hand-on.yes"));
}

/**
 * Take a name out, or put it in the first empty place. An emptied place stays, so nobody moves.
 * @param {string[]} names @param {string} name
 */
function toggled(names, name) {
  if (isAmong(name, names)) return names.map((each) => (isSameName(each, name) ? "" : each));
  const place = names.includes("") ? names.indexOf("") : names.length;
  return [...names.slice(0, place), name, ...names.slice(place + 1)];
}
