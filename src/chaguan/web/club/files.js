// What the club's pages use to take in a list of players, or a score sheet from a file.

import { html } from "../ui/dom.js";

export { playersField, playersIn } from "./files/file-field.js";
export { takeDrops } from "./files/picker.js";
export { openSheetButton } from "./files/sheet-opener.js";

const href = new URL("./files/files.css", import.meta.url).href;
document.head.append(html("link", { rel: "stylesheet", href }));
