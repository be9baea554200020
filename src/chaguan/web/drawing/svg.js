// What the games' drawings share. Colours are classes, set in styles/pieces.css.

import { html, svg } from "./dom.js";
import { lighting } from "./lighting.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Box } from "./types.js" */

document.body.prepend(lighting());

/**
 * @param {string} kind
 * @param {{width: number, height: number}} size
 * @param {Child[]} shapes
 */
export function piece(kind, { width, height }, ...shapes) {
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { class: `piece ${kind}`, viewBox, "aria-hidden": "true" }, ...shapes);
}

/** @param {string} paint @param {number} cx @param {number} cy @param {number} r */
export function circle(paint, cx, cy, r) {
  return svg("circle", { class: paint, cx, cy, r });
}

/**
 * A round hollow, filled with paint.
 * @param {string} paint @param {number} x @param {number} y @param {number} radius
 */
export function pip(paint, x, y, radius) {
  return [circle(paint, x, y, radius), circle("drilled", x, y, radius)];
}

/**
 * @param {string} paint
 * @param {number} x @param {number} y @param {number} width @param {number} height
 * @param {number} [rx]
 */
export function slab(paint, x, y, width, height, rx = 0) {
  return svg("rect", { class: paint, x, y, width, height, rx });
}

/** @param {string} paint @param {string[]} parts */
export function path(paint, ...parts) {
  return svg("path", { class: paint, d: parts.join(" ") });
}

/**
 * Text that is centred on a point.
 * @param {string} paint @param {string} text @param {number} x @param {number} y
 * @param {number} size
 */
export function lettering(paint, text, x, y, size) {
  const attributes = { class: paint, x, y, dy: "0.35em", "font-size": size };
  return svg("text", { ...attributes, "text-anchor": "middle" }, text);
}

/** @param {string} transform @param {Child[]} shapes */
export function moved(transform, ...shapes) {
  return svg("g", { transform }, ...shapes);
}

/**
 * A piece as part of a larger drawing.
 * @param {Element} art @param {Box} box @param {number} [turn] In degrees.
 */
export function placed(art, box, turn = 0) {
  for (const [name, value] of Object.entries(box)) art.setAttribute(name, String(value));
  art.classList.add("placed");
  return moved(`rotate(${turn} ${box.x + box.width / 2} ${box.y + box.height / 2})`, art);
}

/** The size of a game's picture on the home page. */
export const COVER = { width: 320, height: 180 };

/**
 * A piece for use among words, with its spoken name.
 * @param {SVGElement} art @param {string} label
 */
export function named(art, label) {
  art.removeAttribute("aria-hidden");
  art.setAttribute("role", "img");
  art.setAttribute("aria-label", label);
  return art;
}

/** @param {Element} art A named piece, which completed a winner's hand. */
export function markAsWinning(art) {
  art.classList.add("winning");
  art.setAttribute("aria-label", say("winning-piece", { piece: art.getAttribute("aria-label") }));
}

/**
 * Pieces that belong together, with a caption.
 * @param {Element[]} pieces @param {string} [caption]
 */
export function group(pieces, caption) {
  return html(
    "figure",
    { class: "group" },
    html("div", { class: "pieces" }, ...pieces),
    caption && html("figcaption", {}, caption),
  );
}
