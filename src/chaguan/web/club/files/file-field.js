// A field that takes typed text or a file, and shows its preview. Lists and sheets both use it.

import { isRefusal, sayFailure } from "../../api/http.js";
import { html } from "../../ui/dom.js";
import { say } from "../../words.js";
import { outcomesOf } from "./outcomes.js";
import { filePicker } from "./picker.js";
import { LIST_ROLES, RowsPanel } from "./rows-panel.js";
import { Upload } from "./upload.js";

/** @import { BarContent, Preview } from "./upload.js" */

/**
 * @typedef {object} Setup
 * @property {string} path
 * @property {string} label
 * @property {string} about
 * @property {string[]} roles Those that a column may have.
 * @property {number} [lines] The height of the box.
 * @property {BarContent} [fixed] Sent with every file.
 * @property {(preview: Preview | null) => void} [onShown]
 */

/** @param {Partial<Setup>} setup */
export function playersField(setup) {
  const words = { label: say("files.paste"), about: say("files.paste-about") };
  return new FileField({ path: "/club/files/players", roles: LIST_ROLES, ...words, ...setup });
}

export class FileField {
  /** @type {Preview | null} */
  #preview = null;
  #problem = "";
  /** The content has changed since the last preview was shown. */
  #isUnseen = false;
  #setup;
  #text;
  #typing;
  #rows;
  #fileName = html("strong", { class: "file-name", hidden: true });
  #picker = filePicker(say("files.choose-file"), (file) => this.take(file));
  #asText = html("button", { class: "button", type: "button", hidden: true });
  #result = html("div", { class: "file-result" });
  #status = html("p", { class: "visually-hidden", role: "status" });

  /** @param {Setup} setup */
  constructor(setup) {
    const { path, label, about, roles, lines = 6 } = setup;
    this.#setup = setup;
    this.upload = new Upload(path, (shown) => this.#show(shown));
    this.#rows = new RowsPanel(this.upload, roles);
    this.#text = html("textarea", { rows: lines, spellcheck: "false", input: () => this.#typed() });
    const caption = [html("strong", {}, label), html("small", { class: "aside" }, about)];
    this.#typing = html("label", { class: "file-typing" }, ...caption, this.#text);
    this.#asText.append(say("files.as-text"));
    this.#asText.addEventListener("click", () => this.#editAsText());
    const { button, input } = this.#picker;
    const buttons = html("div", { class: "button-row" }, button, this.#asText, input);
    const parts = [this.#rows.element, this.#result, this.#status];
    this.element = html("div", { class: "file-field" }, this.#typing, this.#fileName, buttons);
    this.element.append(...parts);
  }

  /** The players as shown. It throws the reason if the preview cannot be confirmed. */
  confirmed() {
    if (this.#problem) throw new Error(this.#problem);
    return playersIn(this.#preview);
  }

  /** Make a form that is sent early wait for the preview. @param {HTMLFormElement} form */
  holdBack(form) {
    /** @param {SubmitEvent} sending */
    const hold = async (sending) => {
      if (!this.upload.pending) return;
      sending.preventDefault();
      sending.stopImmediatePropagation();
      const wasUnseen = this.#isUnseen;
      await this.upload.pending;
      if (wasUnseen && this.#rows.needsALook) this.#rows.element.scrollIntoView();
      else sending.submitter?.click();
    };
    form.addEventListener("submit", hold, { capture: true });
  }

  /** @param {File} file */
  take(file) {
    this.#showSource(file.name);
    this.#rows.show(null);
    this.#result.replaceChildren(html("p", {}, say("files.reading-now")));
    this.#result.scrollIntoView({ block: "nearest" });
    this.#isUnseen = true;
    const { game, options } = this.upload.choices;
    this.upload.replace(file, { game, options, ...this.#setup.fixed });
  }

  /** Ticks and edits are by a row's content, so they outlast typing elsewhere in the list. */
  #typed() {
    const { value } = this.#text;
    const kept = value.trim() ? this.upload.choices : {};
    const choices = { ...kept, ...this.#setup.fixed, encoding: "utf-8" };
    this.#isUnseen = true;
    this.upload.replace(value.trim() ? new Blob([value]) : undefined, choices, true);
  }

  /** Put a file's names in the box, so that more can be added. */
  #editAsText() {
    const quoted = (/** @type {string} */ name) =>
      /[,;"|，；、]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
    this.#text.value = [...playersIn(this.#preview).map(quoted), ""].join("\n");
    this.upload.choices = {};
    this.#showSource("");
    this.#text.focus();
    this.#typed();
  }

  /** @param {string} fileName Empty for the box. */
  #showSource(fileName) {
    this.#fileName.textContent = fileName;
    this.#fileName.hidden = !fileName;
    this.#asText.hidden = !fileName || this.#setup.roles !== LIST_ROLES;
    this.#typing.hidden = Boolean(fileName);
    this.#picker.button.textContent = say(fileName ? "files.other-file" : "files.choose-file");
  }

  /** @param {Preview | Error | null} shown */
  #show(shown) {
    const hasFailed = shown instanceof Error;
    const preview = hasFailed ? null : shown;
    const hadFocus = this.#result.contains(document.activeElement);
    this.#preview = preview;
    this.#problem = hasFailed ? sayFailure(shown) : (preview?.problem ?? "");
    this.#isUnseen = false;
    // After a failure the rows stay, with their ticks, for the next try.
    if (!hasFailed) this.#rows.show(preview);

    const parts = preview ? outcomesOf(preview, (reading) => this.upload.choose({ reading })) : [];
    if (this.#problem) parts.push(html("p", { class: "problem" }, this.#problem));
    if (isRefusal(shown, "page.unreachable", "files.busy")) {
      const retry = { class: "button", type: "button", click: () => this.upload.choose({}) };
      parts.push(html("button", retry, say("files.try-again")));
    }
    this.#result.replaceChildren(...parts);
    if (hadFocus) [...this.#result.querySelectorAll("input")].find((each) => each.checked)?.focus();
    const found = preview && say("files.found", { count: playersIn(preview).length });
    this.#status.textContent = this.#problem || found;
    this.#setup.onShown?.(preview);
  }
}

/** @param {Preview | null} preview */
export function playersIn(preview) {
  return preview?.reading ? preview.outcomes[preview.reading].players : [];
}
