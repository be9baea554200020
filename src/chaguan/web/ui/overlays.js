// What appears over a page: dialogs, short notices, and announcements for screen readers.

import { say } from "../words.js";
import { closeButton } from "./controls.js";
import { html, syncChildren } from "./dom.js";
import { placeNotice } from "./notice-placement.js";

/** @import { Child } from "./dom.js" */

const NOTICE_MS = 4000;
const NOTICE_MS_PER_LETTER = 40;

const MOST_ANNOUNCEMENTS = 8;

/** The size from which table/layout.css gives a table its side panel. */
export const hasSidePanel = matchMedia("(min-width: 1000px) and (min-height: 500px)");

/**
 * Add a closed dialog to the page. `name` becomes its CSS class.
 * @param {string} name @param {string} title @param {Child[]} content @param {Element[]} buttons
 */
function addDialog(name, title, content, buttons) {
  const close = closeButton(say("page.close"), () => dialog.close());
  const dialog = html(
    "dialog",
    { class: `dialog ${name}`, "aria-label": title, close: () => dialog.remove() },
    html("header", {}, html("h2", {}, title), close),
    html("div", { class: "dialog-body", tabindex: 0 }, ...content),
    buttons.length > 0 && html("footer", {}, ...buttons),
  );
  document.body.append(dialog);
  return dialog;
}

/**
 * Open a modal dialog. `name` becomes its CSS class, by which it can be found and closed.
 * @param {string} name @param {string} title @param {Child[]} content @param {Element[]} [buttons]
 */
export function openDialog(name, title, content, buttons = []) {
  // A dialog that waits for the server can be asked for twice.
  closeDialogs(`.${name}`);
  const dialog = addDialog(name, title, content, buttons);
  // A tap on the backdrop closes a dialog, unless it holds a form that would be lost.
  if (!dialog.querySelector("form")) {
    /** @param {Event} click */
    const dismiss = ({ target }) => target === dialog && dialog.close();
    dialog.addEventListener("click", dismiss, { capture: true });
  }
  // The page behind is inert, and so is silent to a screen reader.
  dialog.append(html("div", { class: "visually-hidden", "aria-live": "polite" }));
  // Safari has `:modal` only from 15.6.
  dialog.classList.add("modal");
  dialog.showModal();
  return dialog;
}

/**
 * Open a dialog to read while playing: beside the table if it fits, and otherwise as a modal.
 * @param {string} name @param {string} title @param {Child[]} content @param {Element[]} [buttons]
 */
export function openBeside(name, title, content, buttons = []) {
  const isInPlay = document.body.dataset.showing === "table";
  if (!hasSidePanel.matches || !isInPlay) return openDialog(name, title, content, buttons);
  return openNonModal(`${name} beside`, title, content, buttons).dialog;
}

/**
 * Open a dialog that leaves the page in use. On a small screen, a tap elsewhere closes it.
 * @param {string} name @param {string} title @param {Child[]} content @param {Element[]} buttons
 */
export function openPopover(name, title, content, buttons) {
  if (hasSidePanel.matches) return openBeside(name, title, content, buttons);
  const { dialog, signal } = openNonModal(`${name} popover`, title, content, buttons);
  /** @param {Event} press */
  const dismiss = (press) => press.composedPath().includes(dialog) || dialog.close();
  addEventListener("pointerdown", dismiss, { signal });
  return dialog;
}

/**
 * Open a dialog that is not modal, in place of any other. `signal` aborts when it closes.
 * @param {string} name @param {string} title @param {Child[]} content @param {Element[]} buttons
 */
function openNonModal(name, title, content, buttons) {
  closeDialogs(":not(.modal)");
  const dialog = addDialog(name, title, content, buttons);
  const listening = new AbortController();
  const { signal } = listening;
  dialog.addEventListener("close", () => listening.abort());
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  hasSidePanel.addEventListener("change", () => dialog.close(), { signal });
  dialog.show();
  return { dialog, signal };
}

/** Return the modal dialog that is in front, if any is open. */
export function topDialog() {
  return [...document.querySelectorAll("dialog.modal[open]")].at(-1);
}

/** Return the open dialog with this name, if any. @param {string} name */
export function findDialog(name) {
  return document.querySelector(`dialog.${name}[open]`);
}

/**
 * Replace a dialog's content if it is open, and keep the reader's place in it.
 * @param {string} name @param {Child[]} content @param {Element[]} [buttons]
 */
export function updateDialog(name, content, buttons) {
  const dialog = findDialog(name);
  const body = dialog?.querySelector(".dialog-body");
  const footer = dialog?.querySelector(":scope > footer");
  if (body) updatePart(body, content);
  if (footer && buttons) updatePart(footer, buttons);
}

/** @param {Element} holder @param {Child[]} content */
function updatePart(holder, content) {
  const wanted = [...html("div", {}, ...content).childNodes];
  const hadFocus = holder.contains(document.activeElement);
  const unfolded = holder.querySelector("details[open]") !== null;
  for (const part of wanted) if (unfolded && part instanceof HTMLDetailsElement) part.open = true;
  syncChildren(holder, wanted);
  if (hadFocus && !holder.contains(document.activeElement)) {
    holder.closest("dialog")?.querySelector("button")?.focus();
  }
}

/** Show an error, or a string, as a notice. @param {unknown} error */
export function showError(error) {
  showNotice(error instanceof Error ? error.message : String(error), "reason");
}

/**
 * Show a short message until it times out or is tapped. A `reason` is about one position, and goes
 * with it.
 * @param {string} text @param {"reason" | "info"} kind
 */
export function showNotice(text, kind) {
  clearNotice();
  const notice = html("p", { class: `notice ${kind}`, role: "alert" }, text);
  // A modal dialog is above everything else, so the notice must be inside it to be seen.
  (topDialog() ?? document.body).append(notice);
  placeNotice(notice);
  // It is placed again before the next frame, by when the page has drawn what goes with it.
  const resizing = new ResizeObserver(() => placeNotice(notice));
  resizing.observe(notice);
  resizing.observe(document.body);
  const remove = () => {
    resizing.disconnect();
    notice.remove();
  };
  notice.addEventListener("click", remove);
  setTimeout(remove, NOTICE_MS + NOTICE_MS_PER_LETTER * text.length);
}

export function clearNotice() {
  document.querySelector(".notice")?.remove();
}

/** Remove a notice about the last position. One about missed moves stays true. */
export function clearReason() {
  document.querySelector(".notice.reason")?.remove();
}

/** @param {string} [selector] */
export function closeDialogs(selector = "*") {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(selector)) dialog.close();
  }
}

/** The live region. Each page adds it to its own <main>. */
export const announcements = html("div", { class: "visually-hidden", role: "log" });

/** Have a screen reader say something, also from inside a modal dialog. @param {string} words */
export function announce(words) {
  for (const log of [announcements, topDialog()?.querySelector(":scope > .visually-hidden")]) {
    log?.append(html("p", {}, words));
    while (log && log.children.length > MOST_ANNOUNCEMENTS) log.firstElementChild?.remove();
  }
}
