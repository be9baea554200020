// What appears over a page: sheets, and short notices.

import { html } from "./dom.js";
import { say } from "./words.js";

const NOTICE_MS = 5000;

/**
 * @param {string} name A CSS class.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {Element[]} [buttons]
 */
export function openSheet(name, title, content, buttons = []) {
  const close = html(
    "button",
    { class: "close", type: "button", "aria-label": say("page.close"), click: () => sheet.close() },
    "×",
  );
  const sheet = html(
    "dialog",
    { class: `sheet ${name}`, "aria-label": title, close: () => sheet.remove() },
    html("header", {}, html("h2", {}, title), close),
    html("div", { class: "sheet-body", tabindex: 0 }, ...content),
    buttons.length > 0 && html("footer", {}, ...buttons),
  );
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/** @param {unknown} error */
export function showError(error) {
  clearNotice();
  const text = error instanceof Error ? error.message : String(error);
  const notice = html("p", { class: "notice", role: "alert" }, text);
  // An open sheet is above everything else, so the notice must be inside it to be seen.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export function clearNotice() {
  document.querySelector(".notice")?.remove();
}

/**
 * @param {import("./types.js").Button} button
 */
export function buttonFor({ text, onTap, kind, pieces, label, disabled }) {
  return html(
    "button",
    { class: `button ${kind ?? ""}`, type: "button", "aria-label": label, disabled, click: onTap },
    pieces && html("span", { class: "pieces" }, ...pieces),
    text && html("span", {}, text),
  );
}
