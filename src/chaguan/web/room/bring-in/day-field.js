// Asks on which day a match was played, and says which season that makes it count in.

import { Refusal } from "../../api/http.js";
import { seasonName } from "../../season/format.js";
import { html } from "../../ui/dom.js";
import { say } from "../../words.js";
import { dayOf, seasonsOn, timeOn } from "./days.js";

/** @import { LiveRoom } from "../live-room.js" */

export class DayField {
  #live;
  // With `max`, the browser would refuse a later day in words that are meant for numbers.
  #day = html("input", { type: "date", required: true, input: () => this.showSeasons() });
  #season = html("select", { change: () => this.#showNote() });
  #seasonField = labelled(say("season.name"), this.#season);
  #note = html("p", { class: "aside", role: "status" });
  element = html(
    "div",
    {},
    labelled(say("bring-in.day"), this.#day),
    this.#seasonField,
    this.#note,
  );
  /** The day and the seasons that the menu was filled for. */
  #offered = "";

  /** @param {LiveRoom} live */
  constructor(live) {
    this.#live = live;
    this.suggest(Date.now());
  }

  /** No file has its match's date, so suggest when it was saved. @param {number} moment */
  suggest(moment) {
    this.#day.value = dayOf(Math.min(moment || Date.now(), Date.now()));
    this.showSeasons();
  }

  showSeasons() {
    const day = this.#day.value;
    const seasons = this.#isPossible ? seasonsOn(day, this.#live.room.seasons) : [];
    const offered = JSON.stringify([day, seasons]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const options = seasons.map((each) => html("option", { value: each.number }, seasonName(each)));
    this.#season.replaceChildren(...options);
    this.#season.selectedIndex = seasons.length - 1;
    this.#seasonField.hidden = seasons.length < 2;
    this.#showNote();
  }

  /** Return the `season`, and the time to send as `at`. Throw if the day cannot be. */
  chosen() {
    const season = this.#chosenSeason;
    if (!season) throw new Refusal({ code: "bring-in.bad-day" });
    return { season, at: timeOn(this.#day.value, season, dayOf(Date.now())) };
  }

  get #isPossible() {
    const day = this.#day.value;
    return day.length === "YYYY-MM-DD".length && day > "1970" && day <= dayOf(Date.now());
  }

  get #chosenSeason() {
    return this.#live.room.seasons.find(({ number }) => `${number}` === this.#season.value);
  }

  #showNote() {
    const season = this.#chosenSeason;
    if (!season) this.#note.textContent = say("error.bring-in.bad-day");
    else if (season.ended_at !== null && !this.#live.isKeeper) {
      this.#note.textContent = say("error.bring-in.season-closed");
    } else {
      const key = season.ended_at === null ? "bring-in.in-season" : "bring-in.in-closed-season";
      this.#note.textContent = say(key, { season: seasonName(season) });
    }
  }
}

/** @param {string} label @param {HTMLElement} control */
function labelled(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}
