// The button that saves a sheet or a tournament's standings as a file.

import { saveFile } from "../api/save-file.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showError } from "../ui/overlays.js";
import { language } from "../words.js";

/**
 * Outside a room it is a plain link, which even a chat app's browser saves. In one it needs a token.
 * @param {string} text @param {string} address @param {boolean} isInRoom
 */
export function downloadButton(text, address, isInRoom) {
  const href = `${address}?language=${language}`;
  if (!isInRoom)
    return html("a", { class: "button", href, download: true }, icon("download"), text);
  return buttonFor({ text, symbol: "download", onTap: () => saveFile(href).catch(showError) });
}
