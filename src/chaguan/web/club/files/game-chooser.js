// Asks which game a user's own spreadsheet is of, since only its number of players suggests one.

import { sayFailure } from "../../api/http.js";
import { html } from "../../ui/dom.js";
import { showError } from "../../ui/overlays.js";
import { say } from "../../words.js";
import { gameFields } from "../game-fields.js";

/** @import { Choices, Preview } from "./upload.js" */

/** A folded choice of game and rules. It is hidden for a file that names its own. */
export class GameChooser {
  element = html("details", { hidden: true }, html("summary"));
  #hasFields = false;
  #onChosen;

  /** @param {(choices: Choices) => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
  }

  /** @param {Preview | null} preview */
  show(preview) {
    this.element.hidden = !preview?.game;
    if (!preview?.game) return;
    this.element.children[0].textContent = say("files.game", { game: say(`${preview.game}.name`) });
    if (!this.#hasFields) this.#addFields(preview.game);
  }

  /** @param {string} name */
  async #addFields(name) {
    this.#hasFields = true;
    try {
      const fields = await gameFields({
        game: name,
        onChange: ({ game, options }) => this.#onChosen({ game, options }),
      });
      this.element.append(fields.element);
    } catch (error) {
      this.#hasFields = false;
      showError(sayFailure(error));
    }
  }
}
