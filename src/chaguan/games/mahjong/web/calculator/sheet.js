// A hand from the faan calculator, in a dialog over the form or from its own page. The hand stays
// with the entry, and is counted again whenever its winds, its manner or the rules change.

import { resultOf } from "../../games/mahjong/web/calculator/result.js";
import { fetchJson, sayFailure } from "../api/http.js";
import { clubIcon } from "../club/icons.js";
import { loadOnDemand } from "../loader/lazy.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";
import { isTemporary } from "./resender.js";

/** @import { Reply } from "../../games/mahjong/web/calculator/answer.js" */
/** @import { Counted, Hand, Ways } from "../../games/mahjong/web/calculator/hand.js" */
/** @import { Result } from "../../games/mahjong/web/calculator/result.js" */
/** @import { Conditions, Entry, Sheet } from "./types.js" */

const RECOUNT_MS = 3000;

export class Counting {
  #remark = html("p", { class: "aside counted", role: "status" });
  element = html("div", { class: "stack" }, this.#button(), this.#remark);
  /** @type {Hand | undefined} For the calculator to open with. */
  #hand;
  /** @type {number | undefined} What the hand last came to. Any other faan are the keeper's own. */
  #faan;
  /** What it was last counted for. */
  #asked = "";
  #answer = Promise.resolve();
  #recountTimer = 0;

  /**
   * @param {Entry} entry It is written to.
   * @param {() => {options: Sheet["options"], conditions: Conditions}} deal As it now stands.
   * @param {{onHand: () => void, onRecount: () => void}} listener
   */
  constructor(entry, deal, listener) {
    this.entry = entry;
    this.deal = deal;
    this.listener = listener;
    this.#faan = entry.faan;
  }

  /** Faan that no longer fit go at once. It settles when the hand has been counted again. */
  follow() {
    const { entry } = this;
    if (entry.counted && entry.faan !== undefined && entry.faan !== this.#faan) this.#letGo();
    if (!entry.counted) return Promise.resolve();
    if ((entry.kind ?? "win") !== "win") {
      this.#unsay();
      this.#asked = "";
      return Promise.resolve();
    }
    const counted = { ...entry.counted, ...this.#ways() };
    const asked = this.#question(counted);
    if (JSON.stringify(asked) !== this.#asked) {
      this.#asked = JSON.stringify(asked);
      if (JSON.stringify(counted) !== JSON.stringify(entry.counted)) this.#unsay();
      this.#answer = this.#count(asked);
    }
    return this.#answer;
  }

  /** @returns {Partial<Ways>} Those that the sheet and the form have settled. */
  #ways() {
    const { winner, fed_by } = this.entry;
    const { seat_winds, round_wind } = this.deal().conditions;
    return {
      ...(round_wind && { round_wind }),
      ...(seat_winds?.[winner] && { seat_wind: seat_winds[winner] }),
      ...(fed_by !== undefined && { self_drawn: fed_by === null }),
    };
  }

  /** @param {Counted} counted */
  #question({ tiles, words: _, ...ways }) {
    return { options: this.deal().options, tiles, ways };
  }

  /** @param {{options: Sheet["options"], ways: Ways}} body */
  async #count(body) {
    const asked = this.#asked;
    try {
      /** @type {Reply} */
      const reply = await fetchJson("/faan/verdict", { body });
      if (asked !== this.#asked) return;
      this.#hand = reply.hand;
      if (reply.result?.verdict === "win") this.#take(resultOf(reply, reply.result));
      else {
        this.#unsay();
        const why = whyNoWin(reply, body.options.min_faan);
        this.#tell(say("sheet-page.counted-no-win", { ...body.ways, why }), true);
      }
      this.listener.onRecount();
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#asked = "";
      if (this.#faan === undefined) this.#tell(say("sheet-page.not-counted"), true);
      clearTimeout(this.#recountTimer);
      const again = () => this.element.isConnected && this.follow();
      if (isTemporary(error)) this.#recountTimer = setTimeout(again, RECOUNT_MS);
    }
  }

  /** @param {Result} result */
  #take({ faan, byFlowers, liability, counted }) {
    const { entry } = this;
    this.#reword(counted.words);
    Object.assign(entry, { faan, by_flowers: byFlowers, bringsLiability: liability, counted });
    if (byFlowers) entry.fed_by = null;
    this.#faan = faan;
    const manner = counted.self_drawn ? "drawn" : "fed";
    this.#tell(say(`sheet-page.counted.${manner}`, { ...counted, faan }));
  }

  /** The hand stays, since it may fit again. */
  #unsay() {
    this.#reword("");
    this.entry.counted = { ...this.entry.counted, words: "" };
    this.entry.faan = undefined;
    this.entry.by_flowers = undefined;
    this.#faan = undefined;
    this.#tell("");
  }

  #letGo() {
    this.#reword("");
    this.entry.counted = undefined;
    this.entry.bringsLiability = false;
    this.#asked = "";
    this.#tell(say("sheet-page.counted-let-go"));
  }

  /** @param {string} words The hand's patterns. What the keeper wrote beside them stays. */
  #reword(words) {
    const { note = "", counted } = this.entry;
    const old = counted?.words;
    const isThere = old && note.includes(old);
    this.entry.note = (isThere ? note.replace(old, () => words) : `${words} ${note}`).trim();
  }

  /** @param {string} words */
  #tell(words, isTrouble = false) {
    this.#remark.textContent = words;
    this.#remark.className = isTrouble ? "problem counted" : "aside counted";
    if (words) this.#remark.scrollIntoView({ block: "nearest" });
  }

  #button() {
    const onTap = () => this.#open().catch((error) => showError(sayFailure(error)));
    const button = buttonFor({ text: say("sheet-page.count-faan"), onTap });
    button.prepend(clubIcon("abacus"));
    return button;
  }

  async #open() {
    const { openCalculator } = await loadOnDemand(
      import("../../games/mahjong/web/calculator/dialog.js"),
    );
    const result = await openCalculator(this.deal().options, { ...this.#hand, ...this.#ways() });
    if (!result) return;
    const { entry } = this;
    Object.assign(entry, whoAndHow(result.counted, this.deal().conditions, entry.fed_by));
    // "Nobody" was the answer for another hand.
    if (result.liability) entry.liable ??= undefined;
    this.#take(result);
    this.listener.onHand();
  }
}

/** @param {Reply} reply @param {number} min_faan */
function whyNoWin({ result, problem }, min_faan) {
  if (problem) return say(`error.${problem.code}`, problem.values);
  return result?.waits.length ? "" : say("faan.too-small", { ...result, min_faan });
}

/** @param {Sheet} sheet @returns {Entry | undefined} The one in the page's address, only once. */
export function takeCalculated({ has_calculator, conditions }) {
  const given = new URLSearchParams(location.search).get("counted");
  if (!has_calculator || !given) return undefined;
  history.replaceState(null, "", location.pathname + location.hash);
  try {
    const counted = { ...JSON.parse(given), words: "" };
    return { ...whoAndHow(counted, conditions), counted };
  } catch {
    showError(say("error.entry.bad-counted"));
    return undefined;
  }
}

/**
 * @param {Ways} ways @param {Conditions} conditions
 * @param {number | null} [feeder] The calculator does not know who fed.
 */
function whoAndHow({ seat_wind, self_drawn }, { seat_winds = [] }, feeder) {
  const winner = seat_winds.includes(seat_wind) ? seat_winds.indexOf(seat_wind) : undefined;
  return { winner, fed_by: self_drawn ? null : (feeder ?? undefined) };
}
