// The header of a live table's page, with its tools, the field for its pace and the tab's title.

import { leadToRoom } from "../room/links.js";
import { preference, saveSetting } from "../storage.js";
import { progress } from "../table/score.js";
import { buttonFor, field, homeLink, select, subtitle } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { hasSidePanel, showError, showNotice } from "../ui/overlays.js";
import { hasAgreedHints, isAmongFriends } from "../ui/player-names.js";
import { say } from "../words.js";
import { canTalk } from "./phrases.js";

/** @import { Table } from "../api/types.js" */
/** @import { Button } from "../ui/controls.js" */
/** @import { TableClient } from "./table-client.js" */

/** @typedef {"undo" | "talk" | "score" | "rules" | "sound" | "settings"} Tool */

const PACES = ["slow", "normal", "fast", "instant"];

/** The game's name, its rule set, how far the match is, and the tools. */
export class Header {
  #title = html("h1", {}, say("home.name"));
  #nav = html("nav");
  #wayOut = homeLink();
  #shown = "";

  /** @param {Record<Tool, () => void>} tools */
  constructor(tools) {
    this.tools = tools;
    this.element = html("header", { class: "top" }, this.#wayOut, this.#title, this.#nav);
  }

  /**
   * Update the title and the tools. `hasSteps` says that a turn is part made.
   * @param {Table} table @param {boolean} hasSteps
   */
  show(table, hasSteps) {
    const { game, options, view, room } = table;
    const name = say(`${game}.name`);
    const parts = [say(`${game}.rules.${options.rules}`), ...(view ? progress(table, view) : [])];
    if (hasAgreedHints(table)) parts.push(say("hints.on"));
    if (room) parts.push(room.name);
    const buttons = this.#buttons(table, hasSteps);
    const wanted = JSON.stringify([parts, buttons]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;

    if (room) leadToRoom(this.#wayOut, room);
    this.#title.replaceChildren(name, subtitle(parts));
    const focused = [...this.#nav.children].indexOf(document.activeElement ?? this.#nav);
    const elements = buttons.map((button) => buttonFor({ ...button, kind: "tool" }));
    this.#nav.replaceChildren(...elements);
    elements[focused]?.focus();
  }

  /** @param {Table} table @param {boolean} hasSteps @returns {Button[]} */
  #buttons(table, hasSteps) {
    const { players, seat, take_back, view } = table;
    const { undo, talk, score, rules, sound, settings } = this.tools;
    const isHeard = preference("sound");
    /** @type {(Button | false)[]} */
    const buttons = [
      seat !== null &&
        !isAmongFriends(players) && {
          text: say("page.undo"),
          symbol: "undo",
          dimmed: take_back === null && !hasSteps,
          onTap: undo,
        },
      canTalk(table) && { text: say("talk.say"), symbol: "talk", onTap: talk },
      view !== null && { text: say("page.score"), symbol: "score", onTap: score },
      { text: say("page.rules"), symbol: "rules", onTap: rules },
      hasSidePanel.matches && {
        text: say(isHeard ? "page.mute" : "page.unmute"),
        symbol: isHeard ? "sound" : "muted",
        onTap: sound,
      },
      { text: say("page.settings"), symbol: "settings", onTap: settings },
    ];
    return buttons.filter((button) => button !== false);
  }
}

/** @type {Table | undefined} */
let titledTable;

/** Name the game, and in a hidden tab say when it is the player's turn. @param {Table} table */
export function updateTabTitle(table) {
  titledTable = table;
  const title = say("page.title", { game: say(`${table.game}.name`) });
  const wanted = document.hidden && table.prompt ? say("page.your-turn", { title }) : title;
  if (document.title !== wanted) document.title = wanted;
}

document.addEventListener("visibilitychange", () => titledTable && updateTabTitle(titledTable));

/** The field that changes a table's pace during play. Any player may, and the others are told. */
export class PaceField {
  #control = select(PACES, "normal", (pace) => say(`pace.${pace}`));
  field = field(say("home.pace"), this.#control, () => say("table-pace.about"));
  /** Changes are sent one after another, so that the last one made is the one that stands. */
  #sending = Promise.resolve();
  #unanswered = 0;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
    this.#control.addEventListener("change", () => {
      const pace = this.#control.value;
      this.#unanswered += 1;
      this.#sending = this.#sending.then(() => this.#send(pace));
    });
  }

  /** @param {Table} table @param {Table | undefined} earlier */
  receive({ pace }, earlier) {
    if (this.#unanswered > 0 || pace === earlier?.pace) return;
    const isNews = earlier && pace !== this.#control.value;
    if (isNews) showNotice(say("table-pace.changed", { pace }), "info");
    this.#control.value = pace;
  }

  /** @param {string} pace */
  async #send(pace) {
    try {
      await this.client.call("pace", { pace });
      saveSetting("pace", pace);
    } catch (error) {
      this.#control.value = this.client.table?.pace ?? pace;
      showError(error);
    }
    this.#unanswered -= 1;
  }
}
