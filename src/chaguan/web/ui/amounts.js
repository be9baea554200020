// Amounts of money, as a page shows them and a player types them. An amount is always text, since a
// JavaScript number could round it, and the service does all the arithmetic.

import { say } from "../words.js";
import { html } from "./dom.js";

// These follow core/money.py, so that a form can refuse at once what the service would.
const PLACES = 4;
const MOST_CHARACTERS = 40;
const AMOUNT = /^(\d+\.?\d*|\.\d+)$/;
const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2},\d{3}$/;

/**
 * Write one of the service's amounts, with its thousands marked and a true minus sign. Tenths are
 * written as cents are: `-1234.5` is −1,234.50.
 * @param {string} amount
 */
export function formatAmount(amount) {
  const [whole, decimals] = amount.replace("-", "−").split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  return decimals ? `${grouped}.${decimals.padEnd(2, "0")}` : grouped;
}

/** Do the same, with a plus sign before a gain. @param {string} amount */
export function formatSignedAmount(amount) {
  const isGain = amount !== "0" && !amount.startsWith("-");
  return (isGain ? "+" : "") + formatAmount(amount);
}

/**
 * Say what a point is worth, or return "" if there is no stake.
 * @param {{game: string, options: Record<string, any>}} match A table, a sheet or a room's rules.
 */
export function sayStake({ game, options }) {
  return options.stake ? say("money.per-point", { game, stake: options.stake }) : "";
}

/** Return a box for an amount. A phone offers its keypad with a decimal point. */
export function amountBox() {
  return html("input", { inputmode: "decimal", autocomplete: "off", dir: "ltr" });
}

/**
 * Read what was typed. The `amount` is as the service would write it, and null for none or zero.
 * @param {string} typed @param {number} high
 * @returns {{amount: string | null, fault: string}} `fault` is empty, or says what is wrong.
 */
export function readAmount(typed, high) {
  /** @param {string} key */
  const refused = (key) => {
    const values = { places: PLACES, high: formatAmount(String(high)) };
    return { amount: null, fault: say(key, values) };
  };
  const plain = typed.replace(/[０-９．，－]/g, (wide) => wide.normalize("NFKC")).trim();
  if (plain === "") return { amount: null, fault: "" };
  if (THOUSANDS_OR_DECIMALS.test(plain)) return refused("money.invalid.comma");
  if (/^[-−]/.test(plain)) return refused("money.invalid.negative");
  const digits = plain.replace(/[。,]/g, ".");
  if (typed.length > MOST_CHARACTERS || !AMOUNT.test(digits))
    return refused("money.invalid.digits");

  const [before, after = ""] = digits.split(".");
  const whole = before.replace(/^0+/, "") || "0";
  const decimals = after.replace(/0+$/, "");
  if (decimals.length > PLACES) return refused("money.invalid.places");
  const amount = decimals ? `${whole}.${decimals}` : whole;
  if (Number(amount) > high) return refused("money.invalid.too-high");
  return { amount: amount === "0" ? null : amount, fault: "" };
}
