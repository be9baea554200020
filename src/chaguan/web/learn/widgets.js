// Small parts that the course, its lessons and its puzzles share.

import { fetchMenu, sayFailure } from "../api/http.js";
import { lastUsedLevelAndPace } from "../options/values.js";
import { navigateOnce, openTable } from "../play/open-table.js";
import { loadSetting, setPreference } from "../storage.js";
import { markRulesSeen } from "../table/how-to-play.js";
import { buttonFor, subtitle } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words.js";

/** The header of a lesson or a puzzle: the way back, the title, and the tools. */
export class StudyHeading {
  #title = html("h1");
  #nav = html("nav");

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    const label = say("learn.all-lessons");
    const link = { class: "seal", href: `/learn/${game}`, "aria-label": label, title: label };
    const back = html("a", link, icon("back"));
    this.element = html("header", { class: "top" }, back, this.#title, this.#nav);
    this.#title.append(say(`${game}.name`));
  }

  /** @param {string} title @param {string} rules @param {string[]} place */
  show(title, rules, ...place) {
    const { game } = this;
    const parts = [...place, say(`${game}.rules.${rules}`), say(`${game}.name`)];
    this.#title.replaceChildren(html("span", {}, title), subtitle(parts));
    document.title = say("page.title", { game: title });
  }

  /** @param {import("../ui/controls.js").Button[]} tools */
  offer(tools) {
    this.#nav.replaceChildren(...tools.map((tool) => buttonFor({ ...tool, kind: "tool" })));
  }
}

/**
 * Draw a button that opens a real table, with hints on.
 * @param {import("../play/open-table.js").NewTable} table @param {string} text
 * @param {boolean} isTaught The rules have just been taught, so the table skips its welcome.
 */
export function dealButton(table, text, isTaught) {
  const sitDown = async () => {
    const { pace } = lastUsedLevelAndPace(await fetchMenu());
    setPreference("hints", true);
    if (isTaught) markRulesSeen(table.game, table.options.rules);
    await openTable({ ...table, pace, name: loadSetting("name", "") });
  };
  const onTap = () => navigateOnce(sitDown);
  return buttonFor({ text, kind: isTaught ? "primary" : undefined, onTap });
}

/** Replace the page with an error. @param {Element} main @param {unknown} error */
export function showFailure(main, error) {
  const reason = html("p", {}, sayFailure(error));
  // A browser does not fetch a module again once it has failed, so only a reload helps.
  const again = buttonFor({ text: say("learn.try-again"), onTap: () => location.reload() });
  main.replaceChildren(html("div", { class: "failed", role: "alert" }, reason, again));
}
