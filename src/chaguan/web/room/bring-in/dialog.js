// Brings a score sheet or a match's record into a room, after a preview.

import { isRefusal } from "../../api/http.js";
import { FileField } from "../../club/files/file-field.js";
import { GameChooser } from "../../club/files/game-chooser.js";
import { SHEET_ROLES } from "../../club/files/rows-panel.js";
import { handleSubmit } from "../../club/forms.js";
import { loadStylesheet } from "../../loader/lazy.js";
import { seasonName } from "../../season/format.js";
import { sayStake } from "../../ui/amounts.js";
import { html } from "../../ui/dom.js";
import { openDialog, showNotice } from "../../ui/overlays.js";
import { joinWithDots, say, sayGameAndRules } from "../../words.js";
import { DayField } from "./day-field.js";
import { Duplicates } from "./duplicates.js";
import { PlayerFields } from "./player-fields.js";

/** @import { Preview } from "../../club/files/upload.js" */
/** @import { LiveRoom } from "../live-room.js" */
/** @import { FileMatch } from "./types.js" */

/** Wait for this before opening the dialog. */
export function loadStyles() {
  const addresses = ["../../club/files/files.css", "./dialog.css"];
  return Promise.all(addresses.map((address) => loadStylesheet(new URL(address, import.meta.url))));
}

export class BringInDialog {
  #live;
  #file;
  #players;
  #day;
  #duplicates;
  #dialog;
  #game = new GameChooser((choices) => this.#file.upload.choose(choices));
  #about = html("p", {}, say("bring-in.about"));
  #heading = html("h3");
  #questions = html("fieldset", { class: "questions", hidden: true, disabled: true });
  #submit = html("button", { class: "button primary", hidden: true }, say("bring-in.confirm"));
  #problem;
  /** @type {FileMatch | null} */
  #match = null;
  /** @type {Blob | undefined} The content whose day has been suggested. */
  #dated;

  /** Open the dialog. @param {LiveRoom} live */
  constructor(live) {
    this.#live = live;
    this.#players = new PlayerFields(live);
    this.#day = new DayField(live);
    this.#duplicates = new Duplicates(live.id);
    this.#file = new FileField({
      path: `${live.address}/files`,
      token: () => live.token,
      label: say("bring-in.paste"),
      about: say("files.scores-about"),
      roles: SHEET_ROLES,
      lines: 2,
      onShown: (preview) => this.#show(preview),
    });
    this.#questions.append(this.#players.element, this.#day.element);
    const found = [this.#game.element, this.#heading, this.#questions, this.#duplicates.element];
    const form = html("form", { class: "stack" }, this.#about, this.#file.element, ...found);
    this.#file.delaySubmit(form);
    this.#problem = handleSubmit(form, this.#submit, () => this.#send());
    form.append(this.#problem, this.#submit);
    this.#dialog = openDialog("bring-in", say("bring-in.title"), [form]);
    live.watch(() => this.#day.showSeasons(), this.#dialog);
  }

  /** @param {(Preview & {match?: FileMatch | null}) | null} preview */
  #show(preview) {
    const match = preview?.match ?? null;
    const { content } = this.#file.upload;
    this.#match = match;
    this.#about.hidden = content !== undefined;
    this.#game.show(preview);
    this.#heading.textContent = match && sayMatch(match);
    this.#problem.replaceChildren();
    if (match) this.#players.show(match.players);
    if (content instanceof File && content !== this.#dated) this.#day.suggest(content.lastModified);
    this.#dated = content;
    this.#duplicates.show(match, match?.duplicates ?? []);
    this.#showQuestions();
    if (this.#duplicates.isCertain) this.#duplicates.element.scrollIntoView({ block: "nearest" });
  }

  /** A hidden field that was left empty would stop the form, so it is disabled too. */
  #showQuestions() {
    const isClosed = !this.#match || this.#duplicates.isCertain;
    this.#questions.hidden = isClosed;
    this.#questions.disabled = isClosed;
    this.#submit.hidden = isClosed;
  }

  async #send() {
    this.#file.confirmed();
    const { at, season } = this.#day.chosen();
    const bringing = { players: this.#players.chosen(), at, despite: this.#duplicates.dismissed() };
    try {
      await this.#file.upload.send({ confirm: "true" }, undefined, { bringing });
    } catch (error) {
      if (!isRefusal(error, "bring-in.already-here", "bring-in.may-be-here")) throw error;
      // The people and the day may be chosen wrongly, so their fields stay.
      this.#duplicates.show(this.#match, error.values.duplicates);
      this.#duplicates.element.scrollIntoView({ block: "nearest" });
      return;
    }
    this.#dialog.close();
    const people = this.#match?.players.filter((player) => !player.is_bot) ?? [];
    const key = people.length > 1 ? "bring-in.counted" : "bring-in.kept";
    showNotice(say(key, { season: seasonName(season) }), "info");
    await this.#live.refresh();
  }
}

/** @param {FileMatch} match */
function sayMatch({ kind, game, options, length }) {
  return joinWithDots([
    sayGameAndRules({ game, options }),
    kind === "record" && say("bring-in.deals", { count: length }),
    sayStake({ game, options }),
  ]);
}
