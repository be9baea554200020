// The catalogue of words. Its templates are explained in locales/__init__.py.

import { loadSetting, saveSetting } from "./storage.js";
import { html } from "./ui/dom.js";

/** @import { GameEvent, Paragraph } from "./api/types.js" */

/** @type {Record<string, string>} Each is named in itself, for a reader who is lost in another. */
export const LANGUAGES = { en: "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文" };

/** @param {string} tag Such as `zh-HK`, whose script follows from its region. */
function supportedLanguage(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    if (language === "zh" || language === "yue") return script === "Hant" ? "zh-Hant" : "zh-Hans";
    return language === "en" ? "en" : undefined;
  } catch {
    return undefined;
  }
}

export const language =
  [loadSetting("language", ""), ...navigator.languages].map(supportedLanguage).find(Boolean) ??
  "en";

/** @param {string} chosen A table is kept by the server, so a reload loses nothing of it. */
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

/**
 * @param {string} key
 * @param {Record<string, any>} [values]
 * @param {string[]} [names] The players' names, by seat.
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

/** @param {Paragraph[]} points The coach's, about one action. @param {string[]} names */
export function sayCoachReason(points, names) {
  const clauses = points.map(({ key, values }) => say(key, values, names));
  return clauses.join(say("coach.between-points"));
}

/** @param {Paragraph} paragraph */
export function sayParagraph({ key, values }) {
  return html("p", {}, ...withEmphasis(say(key, values)));
}

/** @param {string} text Between each pair of `**` is a term to stress. */
export function withEmphasis(text) {
  return text.split("**").map((part, place) => (place % 2 ? html("strong", {}, part) : part));
}

/** @param {number} score */
export function formatSigned(score) {
  return score > 0 ? `+${score}` : formatNumber(score);
}

/** @param {number} total */
export function formatNumber(total) {
  return String(total).replace("-", "−");
}

/** @param {number} moment In milliseconds. One of another year needs no time of day. */
export function sayDate(moment) {
  const date = new Date(moment);
  if (date.getFullYear() !== new Date().getFullYear()) {
    return date.toLocaleDateString(language, { dateStyle: "medium" });
  }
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

/** @param {GameEvent} event @param {string[]} names @returns {string[]} The chief one is first. */
export function sayEventReasons(event, names) {
  /** @type {Paragraph[]} */
  const reasons = event.values.why ?? [];
  return reasons.map(({ key, values }) => say(key, values, names));
}
