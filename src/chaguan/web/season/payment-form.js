// The form for a payment that is not just one of those suggested: a part, or one between others.

import { openForm, wideField } from "../room/forms.js";
import { peopleByName } from "../room/names.js";
import { amountBox, formatAmount, readAmount } from "../ui/amounts.js";
import { html } from "../ui/dom.js";
import { showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { aside } from "./widgets.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { Debt, Money } from "./types.js" */

/** The server checks this limit too. */
const MAX_PAYMENT = 10 ** 18;

/**
 * @param {LiveRoom} live @param {Money} money @param {Debt | undefined} debt What it is a part of.
 * @param {() => Promise<void>} onMarked
 */
export function askForPayment(live, { season, version, accounts }, debt, onMarked) {
  const ids = [...live.present.map(({ id }) => id), ...accounts.map(({ member }) => member)];
  const people = peopleByName(live, [...new Set(ids)]);
  /** @param {number | undefined} chosen */
  const menu = (chosen) => {
    const options = people.map(({ id, name }) =>
      html("option", { value: id, selected: id === chosen }, name),
    );
    const nobody = chosen === undefined && html("option", { value: "" }, say("room-page.choose"));
    return html("select", {}, nobody, ...options);
  };
  const [from, to, box] = [menu(debt?.payer ?? live.me?.id), menu(debt?.payee), amountBox()];
  const content = [
    wideField(say("season.pay.from"), from),
    wideField(say("season.pay.to"), to),
    wideField(say("season.column.amount"), box),
    debt && aside(say("season.pay.whole", { amount: formatAmount(debt.amount) })),
  ];
  const form = { title: say("season.pay.title"), content, action: say("season.money.mark") };
  const dialog = openForm(form, async (keyFor) => {
    const [payer, payee] = [Number(from.value), Number(to.value)];
    const { amount, fault } = readAmount(box.value, MAX_PAYMENT);
    if (!payee) throw new Error(say("season.pay.no-payee"));
    if (amount === null) throw new Error(fault || say("season.pay.no-amount"));
    const change = { do: "pay", season, seen: version, payer, payee, amount };
    await live.change(change, keyFor(change));
    await onMarked();
    dialog.close();
    showNotice(sayPaid(live, change), "info");
  });
}

/** @param {LiveRoom} live @param {Debt} payment */
export function sayPaid(live, { payer, payee, amount }) {
  const names = { payer: live.person(payer).name, payee: live.person(payee).name };
  return say("season.money.marked", { ...names, amount: formatAmount(amount) });
}
