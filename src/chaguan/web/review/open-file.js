// "Open a record": a file is sent to be checked, and its replay then opens.

import { fetchJson, readPickedFile } from "../api/http.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { language, say } from "../words.js";
import { keepFile } from "./kept-files.js";

/** Every move of a long match is checked. */
const PATIENCE_MS = 300_000;

/** @param {{name: string, content: ArrayBuffer}} file @returns {Promise<string>} Its id. */
export async function upload({ name, content }) {
  const address = `/review/files?${new URLSearchParams({ name, language })}`;
  const { id } = await fetchJson(address, { file: content, patience: PATIENCE_MS });
  return id;
}

export class FileOpener {
  #picker = html("input", { type: "file", hidden: true, change: () => this.#open() });
  button = html(
    "button",
    { class: "button", type: "button", click: () => this.#picker.click() },
    icon("file"),
    html("span", {}, say("past.open-file")),
  );
  #words = html("p", { role: "status" });
  /** How the opening goes. A refusal stays here for as long as it takes to read. */
  news = html("div", { class: "file-news" }, this.#picker, this.#words);

  async #open() {
    const [file] = this.#picker.files ?? [];
    if (!file) return;
    const { name } = file;
    this.#tell(say("past.checking", { name }));
    this.button.disabled = true;
    try {
      const content = await readPickedFile(file, "terminal.file-too-large");
      const id = await upload({ name, content });
      await keepFile({ id, name, content });
      location.assign(`/review/${id}`);
      this.#tell("");
    } catch (error) {
      this.#tell(error instanceof Error ? error.message : String(error), { isRefusal: true });
    }
    // The same file may be picked again, once it is mended.
    this.#picker.value = "";
    this.button.disabled = false;
  }

  /** @param {string} words */
  #tell(words, { isRefusal = false } = {}) {
    const lead = isRefusal ? [html("strong", {}, say("past.cannot-open"))] : [];
    this.#words.replaceChildren(...lead, ...(words ? [words] : []));
    this.#words.classList.toggle("refusal", isRefusal);
    if (words) this.#words.scrollIntoView({ block: "nearest" });
  }
}
