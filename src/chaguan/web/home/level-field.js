// The field for the bots' level, in the form for a new table.

import { levelUnder } from "../options/values.js";
import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Game, Menu } from "../api/types.js" */

/** The choice of the bots' level, with a line where `master` is not offered. */
export class LevelField {
  #noMaster = html("small", {}, say("error.kernels.no-master"));

  /** @param {Game} game @param {Menu} menu @param {string} wanted */
  constructor(game, { levels }, wanted) {
    this.game = game;
    /** The player's own choice, which outlasts a look at rules that lack it. */
    this.wanted = wanted;
    this.control = select(levels, wanted, (name) => say(`level.${name}`));
    this.control.addEventListener("change", () => {
      this.wanted = this.control.value;
    });
    this.element = field(say("home.bots"), this.control, (value) => say(`level-about.${value}`));
    if (!levels.includes("master")) this.element.append(html("small", {}, say("page.no-master")));
  }

  /** @param {string} rules */
  showFor(rules) {
    const { game, control } = this;
    for (const option of control.options) {
      option.disabled = levelUnder(option.value, game, rules) !== option.value;
    }
    control.value = levelUnder(this.wanted, game, rules);
    control.dispatchEvent(new Event("input"));
    if (game.without_master?.includes(rules)) this.element.append(this.#noMaster);
    else this.#noMaster.remove();
  }
}
