// The field for the stake, which is an amount of money.

import { amountBox, readAmount } from "../ui/amounts.js";
import { field } from "../ui/controls.js";
import { say } from "../words.js";

/** @import { Option } from "../api/types.js" */
/** @import { Field } from "./fields.js" */

/**
 * `first` is the value at the start. No other option changes it, so there is nothing more to show.
 * @param {string} game @param {Option} option @param {string | undefined} first
 * @param {(value: string | null) => void} onChange @returns {Field}
 */
export function stakeField(game, { name, range }, first, onChange) {
  const box = amountBox();
  box.value = first ?? "";
  box.placeholder = say("choice.unset");
  box.addEventListener("input", () => {
    const { amount, fault } = readAmount(box.value, range?.[1] ?? 0);
    box.setCustomValidity(fault);
    box.setAttribute("aria-invalid", String(Boolean(fault)));
    // Wrong text is passed on to be refused. Otherwise "1,000" would leave the stake at 1.
    onChange(fault ? box.value : amount);
  });
  const about = () => box.validationMessage || say(`option-about.${name}`);
  return { element: field(say("money.worth", { game }), box, about), show: () => {} };
}
