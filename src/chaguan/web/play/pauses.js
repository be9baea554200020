// What can be done while play stands still: going on without the absent, the next deal, a rematch.

import { isRefusal } from "./api.js";
import { seatAt } from "./memory.js";
import { showError } from "./overlays.js";
import { namesAt } from "./players.js";
import { awaitedAt, waitingFor } from "./presence.js";
import { goToRematch, hasRoomFor, seatBefore, whenBegun } from "./rematch.js";
import { say } from "./words.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Button, Table } from "./types.js" */

export class WhatNext {
  /** Whether the rematch has begun without this player. */
  #isTooLate = false;
  #isAsking = false;

  /** @param {Sitting} sitting @param {{act: (action: string) => void, redraw: () => void}} page */
  constructor(sitting, page) {
    this.sitting = sitting;
    this.page = page;
  }

  /** @param {string} rematch One that is on offer. The offer is withdrawn once it has no room. */
  async watchOffer(rematch) {
    const begun = await whenBegun(rematch);
    const before = seatBefore(begun);
    this.#isTooLate = before !== null && !hasRoomFor(begun, before) && !seatAt(rematch);
    this.page.redraw();
  }

  /** @param {Table} table @returns {Button[]} */
  buttons(table) {
    /** @param {string} text @param {() => void} onTap @returns {Button[]} */
    const only = (text, onTap) => [{ text, kind: "primary", onTap }];
    if (table.prompt && !table.view?.is_over) return [];
    if (table.prompt) return only(say(`${table.game}.next-deal`), () => this.page.act("next"));
    if (table.seat !== null && awaitedAt(table).length > 0) {
      const onTap = () => this.sitting.post("go-on", {}).catch(showError);
      return [{ text: say("presence.go-on"), onTap }];
    }
    if (table.status !== "over") return [];
    if (table.seat === null || this.#isTooLate) {
      const watch = () => location.assign(`/t/${table.rematch}`);
      return table.rematch ? only(say("rematch.watch"), watch) : [];
    }
    const rematch = () => this.#rematch(table);
    if (!table.rematch || this.#isAsking) return only(say("page.rematch"), rematch);
    return only(say(seatAt(table.rematch) ? "rematch.go" : "rematch.accept"), rematch);
  }

  /** @param {Table} table What the others are doing meanwhile, if there is anything to tell. */
  news(table) {
    if (table.paused && table.status === "playing") return say("presence.paused");
    const seats = awaitedAt(table);
    // A player's own turn can be taken meanwhile, and needs its instruction.
    const isOwnTurn = table.prompt && !table.view?.is_over;
    if (seats.length > 0 && !isOwnTurn) return say("presence.awaited", { seats }, namesAt(table));
    if (!table.rematch || this.#isAsking || seatAt(table.rematch)) return waitingFor(table);
    if (this.#isTooLate) return say("rematch.too-late");
    return say(table.seat === null ? "rematch.going-on" : "rematch.on-offer");
  }

  /** @param {Table} table */
  async #rematch(table) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      await goToRematch(table);
    } catch (error) {
      this.#isTooLate = isRefusal(error, "server.table-full");
      if (!this.#isTooLate) showError(error);
    }
    this.#isAsking = false;
    this.page.redraw();
  }
}
