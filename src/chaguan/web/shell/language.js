// Which language this browser reads: the player's choice, or else the browser's own.

import { keepSetting, setting } from "./memory.js";

/** @type {Record<string, string>} Each is named in itself, for a reader who is lost in another. */
export const LANGUAGES = { en: "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文" };

/** @param {string} tag Such as `zh-HK`, whose script follows from its region. */
function ours(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    if (language === "zh" || language === "yue") return script === "Hant" ? "zh-Hant" : "zh-Hans";
    return language === "en" ? "en" : undefined;
  } catch {
    return undefined;
  }
}

export const language =
  [setting("language", ""), ...navigator.languages].map(ours).find(Boolean) ?? "en";

/** @param {string} chosen A table is kept by the server, so a reload loses nothing of it. */
export function switchLanguage(chosen) {
  keepSetting("language", chosen);
  location.reload();
}
