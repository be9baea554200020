// Helps: what a player could count. The server counts, and only while a switch is on.

import { fetchJson } from "./api.js";
import { html } from "./dom.js";
import { needed } from "./loading.js";
import { preference } from "./preferences.js";
import { say } from "./words.js";

/** @import { Switch } from "./preferences.js" */
/** @import { Sitting } from "./sitting.js" */
/** @import { Frame, GameHelps, GameTable, Table, View } from "./types.js" */

const TRY_AGAIN_MS = 3000;

export class Helps {
  element = html("section", { class: "helps", "aria-label": say("helps.title"), hidden: true });
  /** @type {GameHelps | undefined} */
  #game;
  #isAsking = false;
  /** The position that was last asked about, with the helps that were asked for. */
  #asked = "";
  /** @type {{position: string, deal: number, helps: Record<string, any>} | undefined} */
  #counted;
  /** @type {Map<string, {look: string, element: Element}>} */
  #panels = new Map();

  /** @param {Sitting} sitting @param {() => void} redraw */
  constructor(sitting, redraw) {
    this.sitting = sitting;
    this.redraw = redraw;
  }

  /**
   * @param {Frame} frame @param {Table} table @param {View} view @param {GameTable} game
   * @returns {Frame}
   */
  dress(frame, table, view, game) {
    const names = helpsOffered(table, game).filter(preference);
    const { choice, connected } = this.sitting;
    const soFar = this.#game?.soFar?.(choice) ?? "";
    const progress = [view.match.deal, view.history.length, table.prompt?.id, table.taken_back];
    const position = JSON.stringify([names, soFar, ...progress]);
    if (names.length && connected && position !== this.#asked && !this.#isAsking) {
      this.#ask(table, view, { names, soFar, position });
    }

    // A count that is one move old stays up until the next comes, rather than blink.
    const isThisDeal = this.#counted?.deal === view.match.deal && !view.is_over;
    const counted = (isThisDeal && this.#counted?.helps) || {};
    this.#showPanels(names, counted, choice);
    if (this.#counted?.position !== position || view.is_over) return frame;
    const marks = this.#game?.marks?.(counted, frame.items) ?? [];
    return { ...frame, items: [...frame.items, ...marks] };
  }

  /**
   * @param {Table} table @param {View} view
   * @param {{names: string[], soFar: string, position: string}} question
   */
  async #ask(table, view, { names, soFar, position }) {
    this.#isAsking = true;
    this.#asked = position;
    const { token } = this.sitting;
    const query = new URLSearchParams({ names: names.join(), so_far: soFar });
    try {
      const answer = await fetchJson(`/t/${table.id}/helps?${query}`, { token });
      this.#game ??= await needed(import(`../${table.game}/helps.js`));
      // The server may be a move ahead. That move is then on its way, and is asked about.
      const isInStep = answer.deal === view.match.deal && answer.events === view.history.length;
      this.#counted = { ...answer, position: isInStep ? position : "" };
    } catch {
      this.#counted = undefined;
      setTimeout(() => this.#tryAgain(position), TRY_AGAIN_MS);
    }
    this.#isAsking = false;
    this.redraw();
  }

  /** @param {string} position */
  #tryAgain(position) {
    if (this.#asked !== position) return;
    this.#asked = "";
    this.redraw();
  }

  /** @param {string[]} names @param {Record<string, any>} counted @param {unknown} choice */
  #showPanels(names, counted, choice) {
    const elements = names.flatMap((name) => {
      const panel = this.#game?.PANELS?.[name];
      if (!panel) return [];
      const shown = counted[name] && panel.shown(counted[name], choice);
      const look = JSON.stringify(shown ?? null);
      const earlier = this.#panels.get(name);
      const element = earlier?.element ?? html("div", { class: `help-panel ${name}` });
      if (look !== earlier?.look) element.replaceChildren(...(shown ? panel.art(shown) : []));
      this.#panels.set(name, { look, element });
      return [element];
    });
    const { children } = this.element;
    const isSame = elements.every((element, place) => element === children[place]);
    if (!isSame || elements.length !== children.length) this.element.replaceChildren(...elements);
    this.element.hidden = elements.length === 0;
  }
}

/** @param {Table} table @param {GameTable | undefined} game @returns {Switch[]} */
export function helpsOffered(table, game) {
  return table.seat === null ? [] : (game?.helpsAt?.(table) ?? []);
}

/**
 * A small piece with a number.
 * @param {Element} art @param {number} count @param {string} label @param {string} [note]
 */
export function tally(art, count, label, note) {
  art.classList.add("unlabelled");
  const attributes = { class: count ? "tally" : "tally none", role: "img", "aria-label": label };
  const figure = html("b", {}, String(count));
  return html("span", attributes, art, figure, note && html("small", {}, note));
}
