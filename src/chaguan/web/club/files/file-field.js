// A field that takes typed text or a file and shows its preview, for lists of players and for
// sheets.

import { isRefusal, sayFailure } from "../../api/http.js";
import { html } from "../../ui/dom.js";
import { say } from "../../words.js";
import { LIST_ROLES, RowsPanel } from "./rows-panel.js";
import { Upload } from "./upload.js";

/** @import { Choices, Preview } from "./upload.js" */
/**
 * @typedef {object} FieldConfig
 * @property {string} path The route that makes the preview.
 * @property {() => string | null} [token] For a route that needs one.
 * @property {string} label
 * @property {string} about
 * @property {string[]} roles The roles that a column may have.
 * @property {number} [lines] The height of the box.
 * @property {Choices} [fixed] Sent with every file.
 * @property {(preview: Preview | null) => void} [onShown]
 */

/** Build a field for a list of players. @param {Partial<FieldConfig>} config */
export function playersField(config) {
  const words = { label: say("files.paste"), about: say("files.paste-about") };
  return new FileField({ path: "/club/files/players", roles: LIST_ROLES, ...words, ...config });
}

/** A text box and a file button, above the server's preview of whichever was used. */
export class FileField {
  /** @type {Preview | null} */
  #preview = null;
  #problem = "";
  /** Whether the content has changed since the last preview was shown. */
  #isUnseen = false;
  #config;
  #text;
  #typing;
  #rows;
  #fileName = html("strong", { class: "file-name", hidden: true });
  #picker = filePicker(say("files.choose-file"), (file) => this.setFile(file));
  #asText = html("button", { class: "button", type: "button", hidden: true });
  #result = html("div", { class: "file-result" });
  #status = html("p", { class: "visually-hidden", role: "status" });

  /** @param {FieldConfig} config */
  constructor(config) {
    const { path, label, about, roles, lines = 6 } = config;
    this.#config = config;
    this.upload = new Upload(path, (shown) => this.#show(shown), config.token);
    this.#rows = new RowsPanel(this.upload, roles);
    this.#text = html("textarea", {
      rows: lines,
      spellcheck: "false",
      input: () => this.#onTyping(),
    });
    const caption = [html("strong", {}, label), html("small", { class: "aside" }, about)];
    this.#typing = html("label", { class: "file-text" }, ...caption, this.#text);
    this.#asText.append(say("files.as-text"));
    this.#asText.addEventListener("click", () => this.#editAsText());
    const { button, input } = this.#picker;
    const buttons = html("div", { class: "button-row" }, button, this.#asText, input);
    const parts = [this.#rows.element, this.#result, this.#status];
    this.element = html("div", { class: "file-field" }, this.#typing, this.#fileName, buttons);
    this.element.append(...parts);
  }

  /** Return the players in the preview, or throw the reason why it cannot be confirmed. */
  confirmed() {
    if (this.#problem) throw new Error(this.#problem);
    return playersIn(this.#preview);
  }

  /** Delay the form's submission until the preview is in. @param {HTMLFormElement} form */
  delaySubmit(form) {
    /** @param {SubmitEvent} sending */
    const hold = async (sending) => {
      if (!this.upload.pending) return;
      sending.preventDefault();
      sending.stopImmediatePropagation();
      const wasUnseen = this.#isUnseen;
      await this.upload.pending;
      if (wasUnseen && this.#rows.needsReview) this.#rows.element.scrollIntoView();
      else sending.submitter?.click();
    };
    form.addEventListener("submit", hold, { capture: true });
  }

  /** Preview a file that was picked or dropped. @param {File} file */
  setFile(file) {
    this.#showSource(file.name);
    this.#rows.show(null);
    this.#result.replaceChildren(html("p", {}, say("files.reading-now")));
    this.#result.scrollIntoView({ block: "nearest" });
    this.#isUnseen = true;
    const { game, options } = this.upload.choices;
    this.upload.replace(file, { game, options, ...this.#config.fixed });
  }

  /** Preview the typed text. Ticks and edits are keyed by a row's content, so they are kept. */
  #onTyping() {
    const { value } = this.#text;
    const visited = value.trim() ? this.upload.choices : {};
    const choices = { ...visited, ...this.#config.fixed, encoding: "utf-8" };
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
    this.#onTyping();
  }

  /** Show the file's name, or the text box if there is none. @param {string} fileName */
  #showSource(fileName) {
    this.#fileName.textContent = fileName;
    this.#fileName.hidden = !fileName;
    this.#asText.hidden = !fileName || this.#config.roles !== LIST_ROLES;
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
    this.#config.onShown?.(preview);
  }
}

/** @param {Preview | null} preview */
export function playersIn(preview) {
  return preview?.reading ? preview.outcomes[preview.reading].players : [];
}

/**
 * Draw what a preview results in: its players, or their totals. If the rows can be interpreted in
 * several ways, offer each with its result.
 * @param {Preview} preview @param {(name: string) => void} onChosen @returns {HTMLElement[]}
 */
function outcomesOf({ outcomes, reading, remarks }, onChosen) {
  /** @type {HTMLElement[]} */
  const about = remarks.map((remark) => html("p", { dir: "auto" }, remark));
  const offered = Object.entries(outcomes);
  /** @param {(typeof offered)[number]} each */
  const choiceOf = ([name, { players, totals }]) => {
    const radio = { type: "radio", name: "reading", checked: name === reading };
    return html(
      "label",
      { class: "file-interpretation" },
      html("input", { ...radio, change: () => onChosen(name) }),
      say(`files.reading.${name}`),
      totals.length > 0 ? totalsOf(players, totals) : countOf(players),
    );
  };
  if (offered.length > 1) {
    const legend = html("legend", {}, say("files.how-to-read"));
    about.push(
      html("fieldset", { class: "file-interpretations" }, legend, ...offered.map(choiceOf)),
    );
  }
  if (!reading) return about;
  const { players, totals } = outcomes[reading];
  if (totals.length > 0) return offered.length > 1 ? about : [...about, totalsOf(players, totals)];
  if (players.length === 0) return about;
  const names = players.map((name) => html("li", {}, html("bdi", {}, name)));
  const list = { class: "file-players", tabindex: 0, "aria-label": say("files.paste") };
  return [...about, ...(offered.length > 1 ? [] : [countOf(players)]), html("ol", list, ...names)];
}

/** @param {string[]} players */
function countOf(players) {
  return html("strong", { class: "file-count" }, say("files.found", { count: players.length }));
}

/** @param {string[]} players @param {number[]} totals */
function totalsOf(players, totals) {
  const cells = players.map((name, seat) => {
    const total = String(totals[seat]).replace("-", "−");
    return html("span", {}, html("bdi", {}, name), " ", html("strong", {}, total));
  });
  const group = { class: "file-totals", role: "group", "aria-label": say("files.totals") };
  return html("span", group, ...cells);
}

/**
 * Build a button that picks a file. It accepts any type, since the server explains how to convert
 * those that it cannot read.
 * @param {string} text @param {(file: File) => void} onPicked
 */
export function filePicker(text, onPicked) {
  const change = () => {
    const [file] = input.files ?? [];
    // The same file may be picked again, once it is corrected.
    input.value = "";
    if (file) onPicked(file);
  };
  const input = html("input", { type: "file", hidden: true, change });
  const click = () => input.click();
  return { input, button: html("button", { class: "button", type: "button", click }, text) };
}

/**
 * Handle files dropped on an area, which the browser would otherwise open itself.
 * @param {HTMLElement} area @param {(file: File) => void} onDropped
 */
export function acceptDrops(area, onDropped) {
  area.addEventListener("dragover", (dragging) => {
    if (dragging.dataTransfer?.types.includes("Files")) dragging.preventDefault();
  });
  area.addEventListener("drop", (dropping) => {
    const [file] = dropping.dataTransfer?.files ?? [];
    if (!file) return;
    dropping.preventDefault();
    dropping.stopPropagation();
    onDropped(file);
  });
}
