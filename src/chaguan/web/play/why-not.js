// "Why can't I…?": the questions that a player may have now, with the server's answers.

import { html } from "../ui/dom.js";
import { closeDialogs, findDialog, openPopover, showError, updateDialog } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { say } from "../words.js";

/** @import { Paragraph, Table } from "../api/types.js" */
/** @import { TableClient } from "./table-client.js" */

/** @typedef {{question: Paragraph, answer: Paragraph}} WhyNot */

/** The dialog of answers, which follows the position while it is open. */
export class WhyDialog {
  /** Whether the player has asked, and the first answer is still on its way. */
  #isOpening = false;
  /** Counts the requests, so that the answer to any but the last is dropped. */
  #requests = 0;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
  }

  open = () => {
    this.#isOpening = true;
    this.#ask();
  };

  close() {
    this.#isOpening = false;
    this.#requests++;
    closeDialogs(".why");
  }

  /** Ask again if the dialog is open, since the position has changed. */
  follow() {
    if (this.#isOpening || findDialog("why")) this.#ask();
  }

  async #ask() {
    const { table } = this.client;
    if (!table) return;
    const request = ++this.#requests;
    findDialog("why")?.setAttribute("aria-busy", "true");
    try {
      const { doubts } = await this.client.call("why");
      if (request === this.#requests) this.#show(inWords(doubts, table));
    } catch (error) {
      if (request !== this.#requests) return;
      this.close();
      showError(error);
    }
  }

  /** @param {Element[]} content */
  #show(content) {
    if (this.#isOpening) openPopover("why", say("page.why-in-full"), content, []);
    else updateDialog("why", content);
    findDialog("why")?.removeAttribute("aria-busy");
    this.#isOpening = false;
  }
}

/** @param {WhyNot[]} doubts @param {Table} table */
function inWords(doubts, table) {
  const names = playerNames(table);
  const entries = doubts.flatMap(({ question, answer }) => [
    html("dt", {}, say(question.key, question.values, names)),
    html("dd", {}, say(answer.key, answer.values, names)),
  ]);
  return [html("dl", {}, ...entries), html("p", { class: "gestures" }, say("page.why-more"))];
}
