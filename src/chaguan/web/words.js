// The reader's language, and the catalogue of words in it. core/words.py explains the templates.

import { loadSetting, saveSetting } from "./storage.js";
import { html } from "./ui/dom.js";

/** @import { GameEvent, Paragraph } from "./api/types.js" */

/** @type {Record<string, string>} Each is named in itself, for a reader who is lost in another. */
export const LANGUAGES = { en: "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文" };

/** Return our language for a tag such as `zh-HK`, if we have one. @param {string} tag */
function supportedLanguage(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    if (language === "zh" || language === "yue") return script === "Hant" ? "zh-Hant" : "zh-Hans";
    return language === "en" ? "en" : undefined;
  } catch {
    return undefined;
  }
}

/** The player's choice, or else the browser's own. */
export const language =
  [loadSetting("language", ""), ...navigator.languages].map(supportedLanguage).find(Boolean) ??
  "en";

/** Store a language, and reload the page in it. @param {string} chosen */
export function switchLanguage(chosen) {
  saveSetting("language", chosen);
  location.reload();
}

/** @type {Record<string, string>} */
let entries = {};

/** Fetch the reader's words. The loader waits for this before it runs a page's own module. */
export async function loadWords() {
  const response = await fetch(new URL(`../locales/${language}.json`, import.meta.url));
  if (!response.ok) throw new Error(`The words did not arrive: ${response.status}`);
  entries = await response.json();
  document.documentElement.lang = language;
}

/** Have some entries say what others do. @param {Record<string, string>} others By the former. */
export function replaceWords(others) {
  for (const [key, other] of Object.entries(others)) entries[key] = entries[other];
}

/**
 * Return a catalogue entry with its values filled in. `names` are the players', by seat.
 * @param {string} key @param {Record<string, any>} [values] @param {string[]} [names]
 * @returns {string}
 */
export function say(key, values = {}, names = []) {
  const template = (values.count === 1 && entries[`${key}-one`]) || entries[key];
  if (template === undefined) throw new Error(`The catalogue has no entry ${key}`);

  /** @param {any} value @param {string | undefined} prefix @param {boolean} isMidSentence */
  const word = (value, prefix, isMidSentence) => {
    if (prefix === undefined) return String(value);
    if (prefix === "notation") {
      return String(value).replace(/[a-z]+/g, (each) => entries[`notation.${each}`] ?? each);
    }
    if (prefix !== "seat") return say(`${prefix}.${value}`);
    // "You" stands for a name, but has its capital only at the start of a sentence.
    const name = names[value];
    return isMidSentence && name === entries["page.you"] ? name.toLowerCase() : name;
  };
  return template.replace(/\{(\w+)(?::([\w.-]+))?\}/g, (_, name, prefix, offset) => {
    const followsAWord = /[a-z,] $/.test(template.slice(0, offset));
    return [values[name]]
      .flat()
      .map((value, place) => word(value, prefix, followsAWord || place > 0))
      .join(entries["list-separator"]);
  });
}

/** @param {string} key */
export function hasWords(key) {
  return key in entries;
}

/** @param {GameEvent} event @param {string[]} names */
export function sayEvent(event, names) {
  return say(`event.${event.code}`, event.values, names);
}

/** Join the coach's points into a reason. @param {Paragraph[]} points @param {string[]} names */
export function sayCoachReason(points, names) {
  const clauses = points.map(({ key, values }) => say(key, values, names));
  return clauses.join(say("coach.between-points"));
}

/** @param {Paragraph} paragraph */
export function sayParagraph({ key, values }) {
  return html("p", {}, ...withEmphasis(say(key, values)));
}

/** Split text into nodes, with `**bold**` parts in <strong>. @param {string} text */
export function withEmphasis(text) {
  return text.split("**").map((part, place) => (place % 2 ? html("strong", {}, part) : part));
}

/** @param {number} score */
export function formatSigned(score) {
  return score > 0 ? `+${score}` : formatNumber(score);
}

/** Write a number with a true minus sign. @param {number} total */
export function formatNumber(total) {
  return String(total).replace("-", "−");
}

/** Orders two names as the reader's language does, with "2" before "10". */
export const compareNames = new Intl.Collator(language, { numeric: true }).compare;

/** Write the day of a time in milliseconds. @param {number} moment */
export function sayDay(moment) {
  return new Date(moment).toLocaleDateString(language, { dateStyle: "medium" });
}

/** Write a time in milliseconds. One of another year has no time of day. @param {number} moment */
export function sayDate(moment) {
  const date = new Date(moment);
  if (date.getFullYear() !== new Date().getFullYear()) return sayDay(moment);
  const time = /** @type {const} */ ({ hour: "numeric", minute: "numeric" });
  return date.toLocaleString(language, { month: "short", day: "numeric", ...time });
}

/** @param {(string | false | null | undefined)[]} parts */
export function joinWithDots(parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {{game: string, options?: Record<string, any>}} match */
export function sayGameAndRules({ game, options }) {
  return joinWithDots([say(`${game}.name`), options && say(`${game}.rules.${options.rules}`)]);
}

/**
 * Return the reasons that come with an event, the chief one first.
 * @param {GameEvent} event @param {string[]} names @returns {string[]}
 */
export function sayEventReasons(event, names) {
  /** @type {Paragraph[]} */
  const reasons = event.values.why ?? [];
  return reasons.map(({ key, values }) => say(key, values, names));
}
