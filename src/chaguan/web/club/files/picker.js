// Choosing a file, or dropping one on the page.

import { html } from "../../ui/dom.js";

/**
 * It takes files of any kind, since the server says how to save those that it cannot read.
 * @param {string} text @param {(file: File) => void} onPicked
 */
export function filePicker(text, onPicked) {
  const change = () => {
    const [file] = input.files ?? [];
    // The same file may be picked again, once it is mended.
    input.value = "";
    if (file) onPicked(file);
  };
  const input = html("input", { type: "file", hidden: true, change });
  const click = () => input.click();
  return { input, button: html("button", { class: "button", type: "button", click }, text) };
}

/**
 * Left alone, the browser would open a dropped file itself.
 * @param {HTMLElement} area @param {(file: File) => void} onDropped
 */
export function takeDrops(area, onDropped) {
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
