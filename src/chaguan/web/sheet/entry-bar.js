// The bar of buttons from which a keeper begins an entry, usually by tapping the winner's name.

import { ownPathTo } from "../club/visited.js";
import { wayBackTo } from "../room/links.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showError } from "../ui/overlays.js";
import { nameElement } from "../ui/player-names.js";
import { say } from "../words.js";
import { bySeat, dealName } from "./format.js";
import { openMenu } from "./menu.js";
import { hasSparePlayers, isRotationUnchosen, namesOf, SEATING } from "./seating.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
/** @import { Sheet } from "./types.js" */

export class EntryBar {
  element = html("section", { class: "entry-bar", "aria-label": say("sheet-page.write") });
  #question = html("p");
  /** What the buttons were built from. They are rebuilt only when it changes, to keep the focus. */
  #built = "";

  /** @param {LiveSheet} live @param {Drafts} drafts */
  constructor(live, drafts) {
    this.live = live;
    this.drafts = drafts;
  }

  show() {
    const { sheet } = this.live;
    const isUnsaved = this.drafts.isPending;
    const isOver = sheet.is_over;
    this.element.hidden = !sheet.may_write;
    const asksTurns = isRotationUnchosen(sheet);
    const asking = asksTurns
      ? say("sheet-seats.how-to-take-turns")
      : say("sheet-page.who-won", { deal: dealName(sheet, sheet.deal) });
    const waiting = say(this.drafts.draft?.isSent ? "sheet-page.resending" : "sheet-page.unsaved");
    this.#question.textContent = isUnsaved ? waiting : asking;
    const { players, seating, kinds, rotations } = sheet;
    const from = JSON.stringify([isUnsaved, isOver, asksTurns, players, seating, kinds, rotations]);
    if (from === this.#built) return;
    this.#built = from;
    const hadFocus = this.element.contains(document.activeElement);
    if (isUnsaved) this.element.replaceChildren(...this.#draftButtons());
    else if (isOver) this.element.replaceChildren(...this.#finishedButtons());
    else if (asksTurns) this.element.replaceChildren(...this.#rotationButtons());
    else this.element.replaceChildren(...this.#winnerButtons());
    if (hadFocus) this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  #winnerButtons() {
    const { sheet } = this.live;
    const players = namesOf(sheet, sheet.seating);
    const [commonest, ...others] = sheet.kinds;
    const names = players.map((name, winner) => {
      const onTap = () => this.drafts.begin({ entry: { kind: commonest.name, winner } });
      const label = say("sheet-page.told.winner", { value: name });
      const button = buttonFor({ text: "", label, kind: "primary", onTap });
      button.append(nameElement(name, players));
      return button;
    });
    const rest = others.map(({ name, words }) => {
      const onTap = () => this.drafts.begin({ entry: { kind: name } });
      return buttonFor({ text: say(words), onTap });
    });
    const changeSeats = buttonFor({
      text: say("sheet-seats.change"),
      onTap: () => this.drafts.begin({ entry: { kind: SEATING } }),
    });
    return [
      hasSparePlayers(sheet)
        ? html("div", { class: "asking" }, this.#question, changeSeats)
        : this.#question,
      html("div", { class: `chips ${bySeat(players)}` }, ...names),
      html("div", { class: "other-kinds" }, ...rest, this.#menuButton()),
    ];
  }

  /** Offer the ways to take turns. The answer is written as a change of seats that moves nobody. */
  #rotationButtons() {
    const buttons = this.live.sheet.rotations.map((rotation) => {
      const onTap = () => {
        const { version, seating, waiting } = this.live.sheet;
        const entry = { kind: SEATING, seating, waiting, rotation };
        this.live.change({ do: "add", seen: version, entry }).catch(showError);
      };
      return buttonFor({ text: say(`sheet-seats.rotation.${rotation}`), onTap });
    });
    return [this.#question, html("div", { class: "rotations" }, ...buttons)];
  }

  #draftButtons() {
    const { drafts } = this;
    const drop = () => drafts.discard(drafts.draft);
    const buttons = [
      buttonFor({ text: say("sheet-page.drop"), onTap: drop }),
      buttonFor({ text: say("sheet-page.go-on"), kind: "primary", onTap: () => drafts.resume() }),
    ];
    const row = html("div", { class: "button-row" }, ...buttons);
    return [this.#question, row];
  }

  #finishedButtons() {
    const onTap = () => {
      this.live.change({ do: "reopen", seen: this.live.sheet.version }).catch(showError);
    };
    const { href, text } = wayOnward(this.live.sheet);
    const onward = html("a", { class: "button primary", href }, text);
    const playOn = buttonFor({ text: say("sheet-page.play-on"), onTap });
    return [html("div", { class: "other-kinds" }, playOn, onward, this.#menuButton())];
  }

  /** Draw a second button for the menu, since the masthead's is far away on a long sheet. */
  #menuButton() {
    const attributes = { class: "button to-menu", "aria-label": say("sheet-page.more") };
    return html(
      "button",
      { ...attributes, click: () => openMenu(this.live, this.drafts) },
      icon("more"),
    );
  }
}

/** Return the address and words of the link from a finished sheet. @param {Sheet} sheet */
function wayOnward({ tournament, room }) {
  if (tournament) {
    const href = ownPathTo("tournament", tournament.id, room);
    return { href, text: say("sheet-page.the-tournament") };
  }
  return room ? wayBackTo(room) : { href: "/club", text: say("sheet-page.another") };
}
