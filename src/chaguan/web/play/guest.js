// The form by which a guest sits down, having come by an invitation or from the match before.

import { callApi, isRefusal, randomKey } from "../api/http.js";
import * as storage from "../storage.js";
import { sayStake } from "../ui/amounts.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { dropSecrets } from "./links.js";
import {
  confirmSameName,
  isSeatedAgain,
  requireStorage,
  seatBefore,
  takeSeatAfter,
} from "./open-table.js";

/** @import { Table } from "../api/types.js" */
/** @import { Seat } from "../storage.js" */
/** @import { Link } from "./links.js" */

/** After any other failure the seat may have been taken, so the same request must go again. */
const FINAL_REFUSALS = ["server.bad-invite", "server.table-full", "bad-player-name"];

/** A visitor with no seat yet. `element` holds the form, or the reason why there is no seat. */
export class Guest {
  element = html("div", { class: "guest" });
  #name = html("input", { maxlength: 40, autocomplete: "nickname", enterkeyhint: "go" });
  #sit = html("button", { class: "button primary", type: "submit" }, say("home.start"));
  #problem = html("p", { class: "problem", role: "alert" });
  #form;
  /** @type {string | undefined} Why there is no seat to be had. */
  #refusal;
  /** @type {Table | undefined} */
  #table;
  #shown = "";
  #hasTried = false;

  /**
   * `onEnter` gets the seat's token, or null if the guest will only watch.
   * @param {Link} link @param {(token: string | null) => void} onEnter
   */
  constructor({ id, invite }, onEnter) {
    this.id = id;
    this.invite = invite;
    this.onEnter = onEnter;
    if (invite === null) this.#refusal = say("guest.cut-off");
    this.#name.value = storage.loadJoinRequest(id)?.name ?? storage.loadSetting("name", "");
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      this.#sitDown();
    };
    const label = html("label", {}, say("home.your-name"), this.#name);
    const input = () => this.#problem.replaceChildren();
    this.#form = html("form", { submit, input }, label, this.#sit);
  }

  /** @param {Table} table */
  show(table) {
    const isFirst = !this.#table;
    this.#table = table;
    const before = seatBefore(table);
    if (isFirst && before && !storage.loadJoinRequest(this.id))
      this.#name.value = nameAt(before) ?? this.#name.value;
    // The page was left in the middle of sitting down, or the player's other device has sat down.
    const hasSeat = storage.loadJoinRequest(this.id) || (before && isSeatedAgain(table, before));
    if (hasSeat && !this.#hasTried) this.#sitDown();

    // The seat that filled the table may be this guest's own.
    const isFull = table.status !== "waiting" && !hasSeat;
    const badInvite = before ? undefined : this.#refusal;
    const refusal = isFull ? say("guest.full") : badInvite;
    if (this.#shown === (refusal ?? "form")) return;
    this.#shown = refusal ?? "form";
    if (!refusal) {
      const game = say(`${table.game}.name`);
      const invited = say(table.rematch_of ? "rematch.invited" : "guest.invited", { game });
      const about = html("p", { class: "aside" }, say("guest.no-account"));
      const stake = table.options.stake ? html("strong", {}, sayStake(table)) : "";
      this.element.replaceChildren(
        html("h2", {}, invited),
        stake,
        this.#form,
        this.#problem,
        about,
      );
      return;
    }
    this.element.replaceChildren(
      html("h2", { "aria-live": "polite" }, refusal),
      html("p", {}, say(isFull ? "guest.seat-elsewhere" : "guest.ask-again")),
      buttonFor({ text: say("waiting.watch"), kind: "primary", onTap: () => this.#enter(null) }),
    );
  }

  async #sitDown() {
    this.#hasTried = true;
    this.#sit.disabled = true;
    this.#problem.textContent = "";
    try {
      const token = this.#table && (await this.#tokenFor(this.#table));
      if (token) this.#enter(token);
      else this.#sit.disabled = false;
    } catch (error) {
      if (isRefusal(error, ...FINAL_REFUSALS)) storage.saveJoinRequest(this.id, null);
      if (isRefusal(error, "server.bad-invite")) this.#refusal = say("guest.bad-invite");
      this.#problem.textContent = /** @type {Error} */ (error).message;
      this.#name.readOnly = storage.loadJoinRequest(this.id) !== null;
      this.#sit.disabled = false;
      if (this.#table) this.show(this.#table);
    }
  }

  /**
   * Take a seat and return its token, unless the guest cancels.
   * @param {Table} table @returns {Promise<string | undefined>}
   */
  async #tokenFor(table) {
    const before = seatBefore(table);
    const isNew = !storage.loadJoinRequest(this.id) && !(before && isSeatedAgain(table, before));
    const name = this.#name.value;
    if (isNew && !storage.loadSeat(this.id) && !(await confirmSameName(table, name)))
      return undefined;
    // Another tab may have sat down meanwhile.
    const held = storage.loadSeat(this.id);
    if (held) return held.token;
    if (isNew) storage.saveSetting("name", name);
    if (!before || storage.loadJoinRequest(this.id)) return this.#join();
    try {
      return (await takeSeatAfter(before, name)).token;
    } catch (error) {
      if (!isRefusal(error, "server.bad-token", "server.seat-handed-over")) throw error;
      // That seat was freed or handed over, so only an invite can give one here.
      storage.deleteSeat(before.id);
      return this.#join();
    }
  }

  /** Ask for a seat. The request is stored first, so that a reload sends the same one. */
  async #join() {
    requireStorage();
    const { id } = this;
    const fresh = { key: randomKey(), invite: this.invite ?? "", name: this.#name.value };
    const { key, ...body } = storage.loadJoinRequest(id) ?? fresh;
    storage.saveJoinRequest(id, { key, ...body });
    const { token } = await callApi(`/tables/${id}/join`, { body, key });
    storage.saveSeat({ id, token, game: this.#table?.game ?? "", opened: Date.now() });
    storage.saveJoinRequest(id, null);
    return /** @type {string} */ (token);
  }

  /** @param {string | null} token */
  #enter(token) {
    dropSecrets(this.id);
    this.onEnter(token);
  }
}

/** Return the name that a seat's player had there, if it was stored. @param {Seat} seat */
function nameAt({ seat, players }) {
  return typeof seat === "number" ? players?.[seat].name : undefined;
}
