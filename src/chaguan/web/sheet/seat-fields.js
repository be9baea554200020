// The fields that say who sits where: for a change of seats, and for who played a single line.

import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { nameElement } from "../ui/player-names.js";
import { hasWords, joinWithDots, say } from "../words.js";
import { bySeat, roleOf } from "./format.js";
import { chip, group } from "./questions.js";
import {
  hasSparePlayers,
  namesOf,
  queuedAt,
  seatedAs,
  sittingOut,
  withPlayerAt,
} from "./seating.js";

/** @import { Conditions, Sheet, Turns } from "./types.js" */

/**
 * Build the fields of a change of seats.
 * @param {Sheet} sheet @param {Conditions} conditions
 * @param {Turns} turns Updated in place as the fields are answered.
 * @param {() => void} onAnswer
 */
export function changeOfSeatsFields(sheet, conditions, turns, onAnswer) {
  /** @param {Partial<Turns>} changes */
  const answer = (changes) => {
    Object.assign(turns, changes);
    show();
    onAnswer();
  };
  const parts = [
    turns.waiting.length > 0 && comesInField(sheet, turns, answer),
    hasSparePlayers(sheet) && rotationField(sheet, turns, answer),
    seatMenus(
      sheet,
      conditions,
      () => turns.seating,
      (seating) => answer(seatedAs(turns, seating)),
    ),
    hasSparePlayers(sheet) && queueMenus(sheet, turns, answer),
  ].filter((part) => part !== false);
  const show = () => {
    for (const part of parts) part.show();
  };
  show();
  const about = html("p", { class: "aside" }, say("sheet-seats.about"));
  return [...parts.map(({ element }) => element), about];
}

/**
 * Build a fold in which the players of one line can be put right.
 * @param {Sheet} sheet @param {Conditions} conditions
 * @param {() => number[]} seating @param {(seating: number[]) => void} onChange
 */
export function whoPlayedFold(sheet, conditions, seating, onChange) {
  const summary = html("summary");
  const menus = seatMenus(sheet, conditions, seating, onChange);
  const show = () => {
    const names = namesOf(sheet, sittingOut(sheet, seating()));
    summary.textContent = say("sheet-seats.sitting-out", { names });
    menus.show();
  };
  return { element: html("details", { class: "who-played" }, summary, menus.element), show };
}

/**
 * Offer the commonest change in one tap: the first in the queue takes somebody's seat.
 * @param {Sheet} sheet @param {Turns} turns @param {(changes: Turns) => void} answer
 */
function comesInField(sheet, turns, answer) {
  const start = { ...turns };
  const [next] = start.waiting;
  const names = namesOf(sheet, start.seating);
  const chips = names.map((name, seat) => {
    const seating = withPlayerAt(start.seating, seat, next);
    const onTap = () => answer(seatedAs({ ...start, rotation: turns.rotation }, seating));
    const built = chip("radio", "comes-in", name, onTap);
    built.element.lastChild?.replaceWith(nameElement(name, sheet.players));
    return { ...built, seating };
  });
  const show = () => {
    for (const { input, seating } of chips) input.checked = `${seating}` === `${turns.seating}`;
  };
  const question = say("sheet-seats.comes-in", { name: sheet.players[next] });
  return { element: group(question, bySeat(names), chips), show };
}

/** @param {Sheet} sheet @param {Turns} turns @param {(changes: Partial<Turns>) => void} answer */
function rotationField({ rotations }, turns, answer) {
  const menu = select(rotations, turns.rotation, (name) => say(`sheet-seats.rotation.${name}`));
  menu.addEventListener("change", () => answer({ rotation: menu.value }));
  const element = html("label", { class: "text-field" }, say("sheet-seats.who-gets-up"), menu);
  return { element, show: () => {} };
}

/**
 * Build a menu of the players for each seat.
 * @param {Sheet} sheet @param {Conditions} conditions
 * @param {() => number[]} seating @param {(seating: number[]) => void} onChange
 */
function seatMenus(sheet, conditions, seating, onChange) {
  const menus = seating().map((seated, seat) => {
    const menu = select([...sheet.players.keys()], seated, (player) => sheet.players[player]);
    menu.addEventListener("change", () => {
      onChange(withPlayerAt(seating(), seat, Number(menu.value)));
    });
    return menu;
  });
  const labels = menus.map((menu, seat) => {
    const name = html("span", {}, seatName(sheet, conditions, seat));
    return html("label", { class: "text-field" }, name, menu);
  });
  const show = () => {
    for (const [seat, menu] of menus.entries()) menu.value = String(seating()[seat]);
  };
  const legend = html("legend", {}, say("sheet-seats.seats"));
  const grid = html("div", { class: "names" }, ...labels);
  return { element: html("fieldset", { class: "seat-menus" }, legend, grid), show };
}

/** @param {Sheet} sheet @param {Conditions} conditions @param {number} seat */
function seatName({ game }, conditions, seat) {
  const wind = conditions.seat_winds?.[seat];
  const own = wind ? `${game}.round-wind.${wind}` : `${game}.seat.${seat}`;
  const name = hasWords(own) ? say(own) : say("sheet-seats.seat", { number: seat + 1 });
  return joinWithDots([name, roleOf(conditions, seat)]);
}

/**
 * Build a menu for each player who sits out: their place in the queue, or that they have none.
 * @param {Sheet} sheet @param {Turns} turns @param {(changes: Partial<Turns>) => void} answer
 */
function queueMenus(sheet, turns, answer) {
  const rows = sheet.players.map((name, player) => {
    const menu = html("select");
    menu.addEventListener("change", () => {
      const place = menu.value === "null" ? null : Number(menu.value);
      answer({ waiting: queuedAt(turns.waiting, player, place) });
    });
    return { menu, element: field(name, menu) };
  });
  const show = () => {
    for (const [player, { menu, element }] of rows.entries()) {
      const place = turns.waiting.includes(player) ? turns.waiting.indexOf(player) : null;
      const places = [...queuedAt(turns.waiting, player, 0).keys(), null];
      menu.replaceChildren(...select(places, place, placeInQueue).options);
      menu.value = String(place);
      element.hidden = turns.seating.includes(player);
    }
  };
  const legend = html("legend", {}, say("sheet-seats.queue"));
  const fields = rows.map(({ element }) => element);
  return { element: html("fieldset", { class: "queue-menus" }, legend, ...fields), show };
}

/** @param {number | null} place */
function placeInQueue(place) {
  if (place === null) return say("sheet-seats.no-turns");
  return place ? say("sheet-seats.in-queue", { number: place + 1 }) : say("sheet-seats.next-in");
}
