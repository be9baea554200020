// The panel of who owes whom in a season, and of the payments that have been marked as made.

import { panel } from "../club/layout.js";
import { memberName, peopleByName } from "../room/names.js";
import { formatAmount, formatSignedAmount } from "../ui/amounts.js";
import { html, redraw } from "../ui/dom.js";
import { say, sayDate } from "../words.js";
import { LiveAnswer } from "./live-answer.js";
import { namedRow, namesTable } from "./names-table.js";
import { askForPayment, askToUndo, namesIn } from "./payment-form.js";
import { ShortList } from "./short-list.js";
import { sayOwnBalance } from "./unpaid.js";
import { aside, keyedButton } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Choices } from "./choices.js" */
/** @import { Debt, Money, Payment } from "./types.js" */

const DEBTS_AT_FIRST = 6;
const PAYMENTS_AT_FIRST = 3;

export class MoneyPanel {
  #live;
  #lists = html("div", { class: "stack" });
  #accounts = html("div", { class: "stack" });
  #debts = new ShortList(DEBTS_AT_FIRST, () => this.source.redraw());
  #payments = new ShortList(PAYMENTS_AT_FIRST, () => this.source.redraw());

  /** @param {LiveRoom} live @param {Choices} choices */
  constructor(live, choices) {
    this.#live = live;
    const route = () => `/seasons/${choices.season.number}/debts`;
    /** @type {LiveAnswer<Money>} */
    this.source = new LiveAnswer(live, route, (money) => this.#draw(money));
    const summary = html("summary", {}, say("season.money.accounts"));
    const details = html("details", {}, summary, this.#accounts);
    this.element = panel(say("season.money.title"), this.source.problem, this.#lists, details);
    this.element.classList.add("season-money");
    this.element.hidden = true;
  }

  /** What is on the screen now. A button may outlive the answer that it was drawn from. */
  get #shown() {
    return /** @type {Money} */ (this.source.answer);
  }

  /** @param {Money} money */
  #draw({ debts, accounts, payments }) {
    const live = this.#live;
    // A room that plays for no stake has no use for this panel.
    this.element.hidden = accounts.length === 0 && payments.length === 0;
    const own = accounts.find(({ member }) => member === live.me?.id)?.balance ?? "0";
    const square = debts.length > 0 ? "season.money.you-are-square" : "season.money.all-square";
    const isOwn = (/** @type {Debt} */ debt) => this.#isOwn(debt);
    const ownFirst = [...debts.filter(isOwn), ...debts.filter((debt) => !isOwn(debt))];
    const debtItems = this.#debts.shown(ownFirst, isOwn).map((debt) => this.#debt(debt));
    const paid = this.#payments.shown(payments).map((payment) => this.#payment(payment));
    redraw(
      this.#lists,
      html("p", { class: "own-balance" }, own === "0" ? say(square) : sayOwnBalance(own)),
      debts.length > 0 && html("ul", { class: "transfers" }, ...debtItems),
      this.#debts.button(debts, "all-debts"),
      keyedButton("another", say("season.money.another"), () => this.#askForPayment()),
      aside(say("season.money.about")),
      paid.length > 0 && html("h3", {}, say("season.money.payments")),
      paid.length > 0 && html("ul", { class: "transfers made" }, ...paid),
      this.#payments.button(payments, "all-payments"),
    );
    redraw(this.#accounts, this.#accountsTable());
  }

  #accountsTable() {
    const live = this.#live;
    const accounts = new Map(
      this.#shown.accounts.map((each) => [live.person(each.member).id, each]),
    );
    const rows = peopleByName(live, [...accounts.keys()]).map(({ id }) => {
      const { won = "0", balance = "0" } = accounts.get(id) ?? {};
      const figures = [won, balance].map(formatSignedAmount);
      return namedRow(memberName(live, id), figures, id === live.me?.id);
    });
    const headings = ["name", "won", "balance"].map((name) => say(`season.column.${name}`));
    return namesTable("accounts", headings, rows);
  }

  /** @param {Debt} debt */
  #isOwn({ payer, payee }) {
    return [payer, payee].some((id) => this.#live.person(id).id === this.#live.me?.id);
  }

  /** @param {Debt} debt */
  #debt(debt) {
    const key = `pay-${debt.payer}-${debt.payee}`;
    const kind = { class: this.#isOwn(debt) ? "button primary" : "button" };
    const mark = keyedButton(key, say("season.money.mark"), () => this.#askForPayment(debt), kind);
    return this.#transfer("season.money.pays", debt, mark);
  }

  /** @param {Payment} payment */
  #payment(payment) {
    const { id, at, by } = payment;
    const undo = () => askToUndo(this.#live, this.#shown, payment, () => this.source.refresh());
    const button = keyedButton(`undo-${id}`, say("season.money.undo"), undo);
    const marked = { name: this.#live.person(by).name, date: sayDate(1000 * at) };
    const note = html("small", {}, say("season.money.marked-by", marked));
    return this.#transfer("season.money.paid", payment, button, note);
  }

  /**
   * The button is only for the payer, the payee and the keepers.
   * @param {string} wording @param {Debt} debt @param {Element} button @param {Element} [note]
   */
  #transfer(wording, debt, button, note) {
    const words = say(wording, namesIn(this.#live, debt));
    const mayChange = this.#live.isKeeper || this.#isOwn(debt);
    const group = { class: "button-row", role: "group", "aria-label": words };
    return html(
      "li",
      { class: this.#isOwn(debt) && "own" },
      html("p", {}, words, note),
      html("strong", {}, formatAmount(debt.amount)),
      mayChange && html("div", group, button),
    );
  }

  /** @param {Debt} [debt] */
  #askForPayment(debt) {
    askForPayment(this.#live, this.#shown, debt, () => this.source.refresh());
  }
}
