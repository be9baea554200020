// The forms that mark a payment as made, and that undo one.
//
// Neither is done at one tap: the next line's button would move under the finger, and a second tap
// would then settle or undo the wrong debt.

import { openForm, wideField } from "../room/forms.js";
import { peopleByName } from "../room/names.js";
import { amountBox, formatAmount, readAmount } from "../ui/amounts.js";
import { html } from "../ui/dom.js";
import { showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Debt, Money, Payment } from "./types.js" */

/** The server checks this limit too. */
const MAX_PAYMENT = 10 ** 18;

/**
 * Ask how much of a debt was paid, or with no debt, who paid whom how much.
 * @param {LiveRoom} live @param {Money} money @param {Debt | undefined} debt
 * @param {() => Promise<void>} onMarked
 */
export function askForPayment(live, money, debt, onMarked) {
  const people = debt ? peopleOfDebt(live, debt) : peopleMenus(live, money);
  const box = amountBox();
  box.value = debt?.amount ?? "";
  const content = [
    ...people.content,
    wideField(say("season.column.amount"), box),
    debt && aside(say("season.pay.part")),
  ];
  const form = { title: say("season.pay.title"), content, action: say("season.money.mark") };
  const dialog = openForm(form, async (keyFor) => {
    const { payer, payee } = people.read();
    const { amount, fault } = readAmount(box.value, MAX_PAYMENT);
    if (!payee) throw new Error(say("season.pay.no-payee"));
    if (amount === null) throw new Error(fault || say("season.pay.no-amount"));
    const change = { do: "pay", season: money.season, seen: money.version, payer, payee, amount };
    // If somebody else has just marked it, the list behind the refusal shows that.
    await live.change(change, keyFor(change)).finally(onMarked);
    dialog.close();
    showNotice(sayPaid(live, change), "info");
  });
}

/** @param {LiveRoom} live @param {Debt} debt */
function peopleOfDebt(live, debt) {
  const words = html("strong", {}, say("season.money.paid", namesIn(live, debt)));
  return { content: [words], read: () => debt };
}

/** @param {LiveRoom} live @param {Money} money */
function peopleMenus(live, { accounts }) {
  const ids = [...live.present.map(({ id }) => id), ...accounts.map(({ member }) => member)];
  const people = peopleByName(live, [...new Set(ids)]);
  /** @param {number} [chosen] */
  const menu = (chosen) => {
    const options = people.map(({ id, name }) =>
      html("option", { value: id, selected: id === chosen }, name),
    );
    const nobody = chosen === undefined && html("option", { value: "" }, say("room-page.choose"));
    return html("select", {}, nobody, ...options);
  };
  const [from, to] = [menu(live.me?.id), menu()];
  return {
    content: [wideField(say("season.pay.from"), from), wideField(say("season.pay.to"), to)],
    read: () => ({ payer: Number(from.value), payee: Number(to.value) }),
  };
}

/**
 * @param {LiveRoom} live @param {Money} money @param {Payment} payment
 * @param {() => Promise<void>} onUndone
 */
export function askToUndo(live, { season }, payment, onUndone) {
  const form = {
    title: say("season.pay.undo"),
    content: [sayPaid(live, payment)],
    action: say("season.money.undo"),
  };
  const change = { do: "unpay", season, payment: payment.id };
  openForm(form, (keyFor) => live.change(change, keyFor(change)).finally(onUndone));
}

/** @param {LiveRoom} live @param {Debt} debt */
export function namesIn(live, { payer, payee }) {
  return { payer: live.person(payer).name, payee: live.person(payee).name };
}

/** @param {LiveRoom} live @param {Debt} payment */
function sayPaid(live, payment) {
  const amount = formatAmount(payment.amount);
  return say("season.money.marked", { ...namesIn(live, payment), amount });
}
