// QR codes with nothing round them, for the wall and for paper.

import { html } from "../ui/dom.js";
import { howToShare, qrCode } from "../ui/link-card.js";
import { say } from "../words.js";

/** @param {string} origin @param {string} path @param {string} name What the link is. */
export async function codeFor(origin, path, name) {
  const code = await qrCode(new URL(path, origin).href, say("link.scan", { name }));
  return html("div", { class: "qr-code" }, code);
}

export function onlyHere() {
  return html("p", { class: "only-here" }, say("tournament.print.only-here"), howToShare());
}
