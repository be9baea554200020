// The boxes for the names on a sheet: one for each seat, and more for players who sit out in turn.

import { buttonFor, closeButton } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { hasWords, say } from "../words.js";

/** The server's limit, at which the button that adds a box goes. */
const MAX_PLAYERS = 12;

/** Its element has an `input` event whenever a name changes, or a box comes or goes. */
export class PlayerBoxes {
  #grid = html("div", { class: "names" });
  #add = buttonFor({ text: say("sheet-seats.add"), symbol: "person", onTap: () => this.#addBox() });
  #about = html("p", { class: "aside" });
  element = html("div", { class: "stack player-boxes" }, this.#grid, this.#about, this.#add);
  seats = 0;
  #game = "";
  /** @type {HTMLInputElement[]} A box that is not in use keeps what was typed. */
  #boxes = [];
  /** How many of the boxes are in use. */
  #count = 0;

  /** These stay, since a box that was added in place of one would be taken for a new name. */
  #played;

  /** @param {string[]} names @param {Set<number>} played Those who are in a line of the sheet. */
  constructor(names, played) {
    this.#boxes = names.map(nameBox);
    this.#played = new Set(this.#boxes.filter((_, player) => played.has(player)));
    this.#count = names.length;
  }

  /** Return the names. An empty box stands for its placeholder, unless it can be removed. */
  names() {
    const given = this.#inUse().filter((box, place) => this.#stays(box, place) || box.value.trim());
    return given.map((box) => box.value.trim() || box.placeholder);
  }

  typed() {
    return this.#inUse().map(({ value }) => value);
  }

  /** Put these names in the boxes, in order. @param {string[]} names */
  fill(names) {
    this.#count = Math.min(Math.max(names.length, this.seats), MAX_PLAYERS);
    this.#draw();
    for (const [place, box] of this.#boxes.entries()) box.value = names[place] ?? "";
    this.#announce();
  }

  /**
   * Give the boxes a game's seats, and return whether anything changed. A game with fewer seats
   * does not make the others sit out: they are left off, unless somebody sat out already.
   * @param {string} game @param {number} seats
   */
  seatFor(game, seats) {
    if (game === this.#game && seats === this.seats) return false;
    const hasSpares = this.#count > this.seats;
    const named = this.typed().findLastIndex((name) => name.trim()) + 1;
    this.#count = Math.max(seats, hasSpares ? named : 0);
    this.#game = game;
    this.seats = seats;
    this.#draw();
    return true;
  }

  #inUse() {
    return this.#boxes.slice(0, this.#count);
  }

  /** @param {HTMLInputElement} box @param {number} place */
  #stays(box, place) {
    return place < this.seats || this.#played.has(box);
  }

  #addBox() {
    this.#count++;
    this.#draw();
    this.#boxes[this.#count - 1].focus();
    this.#announce();
  }

  /** @param {number} place */
  #removeBox(place) {
    this.#boxes.splice(place, 1);
    this.#count--;
    this.#draw();
    this.#add.focus();
    this.#announce();
  }

  #announce() {
    this.#grid.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #draw() {
    while (this.#boxes.length < this.#count) this.#boxes.push(nameBox(""));
    this.#grid.replaceChildren(...this.#inUse().map((box, place) => this.#labelled(box, place)));
    this.#about.hidden = this.#count === this.seats;
    this.#about.textContent = say(
      this.#played.size ? "sheet-seats.stays" : "sheet-seats.add-about",
    );
    this.#add.hidden = this.#count >= MAX_PLAYERS;
  }

  /**
   * Label a box with its seat, if the game names its seats: an option may refer to them.
   * @param {HTMLInputElement} box @param {number} place
   */
  #labelled(box, place) {
    box.placeholder = say("player", { number: place + 1 });
    box.ariaLabel = box.placeholder;
    const key = `${this.#game}.seat.${place}`;
    const seat = hasWords(key) && html("span", {}, say(key));
    const label = html("label", { class: "text-field" }, seat, box);
    if (this.#stays(box, place)) return label;
    const words = say("sheet-seats.remove", { name: box.placeholder });
    const remove = closeButton(words, () => this.#removeBox(place));
    return html("div", { class: "spare-player" }, label, remove);
  }
}

/** @param {string} name */
function nameBox(name) {
  return html("input", { value: name, dir: "auto", autocomplete: "off" });
}
