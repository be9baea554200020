// The head of a lesson or a puzzle: the way back, where one is, and the tools.

import { buttonFor, subtitle } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words.js";

export class StudyHeading {
  #title = html("h1");
  #nav = html("nav");

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    const label = say("learn.all-lessons");
    const link = { class: "seal", href: `/learn/${game}`, "aria-label": label, title: label };
    this.element = html(
      "header",
      { class: "top" },
      html("a", link, icon("back")),
      this.#title,
      this.#nav,
    );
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
