// Reading a whole number as people type it.

const WHOLE_NUMBER = /^[+-]?\d+$/;
/** What keyboards, input methods and pasted text have for a minus sign. */
const MINUS_SIGNS = /[\u2010-\u2015\u2212\u30fc]/g;

/** @param {string} text With full-width digits and every kind of minus sign made plain. */
function plain(text) {
  return text.normalize("NFKC").replace(MINUS_SIGNS, "-").trim();
}

/**
 * @param {string} text
 * @returns {number | string | null} Null if it is empty, and the text itself if it is no number.
 */
export function readNumber(text) {
  const digits = plain(text);
  if (digits === "") return null;
  const number = Number(digits);
  // Adding 0 turns −0 into 0.
  return WHOLE_NUMBER.test(digits) && Number.isSafeInteger(number) ? number + 0 : text.trim();
}

/** @param {unknown} value @param {{low: number, high: number}} range @returns {value is number} */
export function isInRange(value, { low, high }) {
  return typeof value === "number" && low <= value && value <= high;
}

/** @param {string} text */
export function withOtherSign(text) {
  const digits = plain(text);
  return digits.startsWith("-") ? digits.slice(1) : `−${digits.replace(/^\+/, "")}`;
}
