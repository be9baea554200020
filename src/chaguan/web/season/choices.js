// What the reader has chosen to see on the season's page. It is kept in the page's address.

import { currentAddress, replaceAddress, withQuery } from "../host.js";
import { isSameLeague, leagueInQuery } from "./league-fields.js";
import { seasonInQuery } from "./season-menu.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { League } from "./types.js" */

export class Choices {
  #live;
  /** @type {number | undefined} With none, the page follows whichever season is current. */
  #number;
  /** @type {League | undefined} */
  #league;

  /** @param {LiveRoom} live */
  constructor(live) {
    const query = currentAddress().searchParams;
    this.#live = live;
    this.#number = seasonInQuery(live, query);
    this.played = { game: query.get("game"), rules: query.get("rules") };
    this.#league = leagueInQuery(query, this.season.league);
  }

  get season() {
    const { seasons } = this.#live.room;
    return seasons[(this.#number ?? seasons.length) - 1];
  }

  get league() {
    return this.#league ?? this.season.league;
  }

  /** The reader's way to rank, if that is not the season's own. */
  get otherLeague() {
    return isSameLeague(this.league, this.season.league) ? undefined : this.league;
  }

  /** @param {number} number */
  chooseSeason(number) {
    this.#number = number === this.#live.room.seasons.length ? undefined : number;
    this.chooseLeague(undefined);
  }

  /** @param {{game: string, rules: string}} played */
  choosePlayed({ game, rules }) {
    this.played = { game, rules };
    this.#keep();
  }

  /** @param {League | undefined} league */
  chooseLeague(league) {
    this.#league = league && isSameLeague(league, this.season.league) ? undefined : league;
    this.#keep();
  }

  #keep() {
    const { pathname, hash } = currentAddress();
    const query = { season: this.#number, ...this.played, ...this.otherLeague };
    replaceAddress(withQuery(pathname, query) + hash);
  }
}
