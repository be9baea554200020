// Helps: what a player could count at a live table. The server counts, and only while a help's
// switch is on.

import { fetchJson } from "../api/http.js";
import { loadCoach } from "../game-client/load.js";
import { loadOrReload } from "../loader/lazy.js";
import { preference } from "../storage.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { Frame, GameCoach, GameTable } from "../game-client/types.js" */
/** @import { TableClient } from "./table-client.js" */

const TRY_AGAIN_MS = 3000;

/** Fetches the counts for each position, and shows them through the game's coach.js. */
export class Helps {
  element = html("section", { class: "helps", "aria-label": say("helps.title"), hidden: true });
  /** @type {GameCoach | undefined} */
  #coach;
  #isAsking = false;
  /** The position that was last asked about, with the helps that were asked for. */
  #asked = "";
  /** @type {{position: string, deal: number, helps: Record<string, any>} | undefined} */
  #counted;
  /** @type {Map<string, {look: string, element: Element}>} */
  #panels = new Map();

  /** @param {TableClient} client @param {() => void} redraw */
  constructor(client, redraw) {
    this.client = client;
    this.redraw = redraw;
  }

  /**
   * Update the panels, ask for a new count if one is due, and add the helps' items to a frame.
   * @param {Frame} frame @param {Table} table @param {View} view
   * @param {GameTable | undefined} game @returns {Frame}
   */
  decorate(frame, table, view, game) {
    const names = helpsOffered(table, game).filter(preference);
    const { choice, connected } = this.client;
    const partialTurn = this.#coach?.partialTurn?.(choice) ?? "";
    const progress = [view.match.deal, view.history.length, table.prompt?.id, table.taken_back];
    const position = JSON.stringify([names, partialTurn, ...progress]);
    if (names.length && connected && position !== this.#asked && !this.#isAsking) {
      this.#ask(table, view, { names, partialTurn, position });
    }

    // A count that is one move old stays up until the next comes, rather than blink.
    const isThisDeal = this.#counted?.deal === view.match.deal && !view.is_over;
    const counted = (isThisDeal && this.#counted?.helps) || {};
    this.#showPanels(names, counted, choice);
    if (this.#counted?.position !== position || view.is_over) return frame;
    const marks = this.#coach?.helpItems?.(counted, frame.items) ?? [];
    return { ...frame, items: [...frame.items, ...marks] };
  }

  /**
   * @param {Table} table @param {View} view
   * @param {{names: string[], partialTurn: string, position: string}} question
   */
  async #ask(table, view, { names, partialTurn, position }) {
    this.#isAsking = true;
    this.#asked = position;
    const { token } = this.client;
    const query = new URLSearchParams({ names: names.join(), so_far: partialTurn });
    try {
      const answer = await fetchJson(`/t/${table.id}/helps?${query}`, { token });
      this.#coach ??= await loadOrReload(loadCoach(table.game));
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
    const elements = Object.entries(this.#coach?.PANELS ?? {}).flatMap(([name, panel]) => {
      if (!names.includes(name)) return [];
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

/** @param {Table} table @param {GameTable | undefined} game @returns {string[]} */
export function helpsOffered(table, game) {
  return table.seat === null ? [] : (game?.helpsAt?.(table) ?? []);
}
