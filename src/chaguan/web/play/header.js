// The head of a table's page: the game, its rule set, how far the match is, and the tools.

import { html } from "./dom.js";
import { homeSeal, subtitle } from "./masthead.js";
import { buttonFor, hasSidePanel } from "./overlays.js";
import { canTalk } from "./phrases.js";
import { hasAgreedHints } from "./players.js";
import { preference } from "./preferences.js";
import { progress } from "./score.js";
import { say } from "./words.js";

/** @import { Button, Table } from "./types.js" */
/** @typedef {"undo" | "talk" | "score" | "rules" | "sound" | "settings"} Tool */

export class Heading {
  #title = html("h1", {}, say("home.name"));
  #nav = html("nav");
  #shown = "";

  /** @param {Record<Tool, () => void>} tools */
  constructor(tools) {
    this.tools = tools;
    this.element = html("header", { class: "top" }, homeSeal(), this.#title, this.#nav);
  }

  /** @param {Table} table @param {boolean} hasSteps Whether a turn is part made. */
  show(table, hasSteps) {
    const { game, options, view } = table;
    const name = say(`${game}.name`);
    const parts = [say(`${game}.rules.${options.rules}`), ...(view ? progress(table, view) : [])];
    if (hasAgreedHints(table)) parts.push(say("hints.on"));
    const buttons = this.#buttons(table, hasSteps);
    const wanted = JSON.stringify([parts, buttons]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;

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
    const humans = players.filter(({ kind }) => kind === "human");
    const isHeard = preference("sound");
    /** @type {(Button | false)[]} */
    const buttons = [
      seat !== null &&
        humans.length === 1 && {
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
