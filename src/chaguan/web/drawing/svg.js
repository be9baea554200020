// The SVG shapes from which games draw their pieces, and the dice that they share.
//
// A shape's `paint` is a CSS class, which pieces.css or the game's own stylesheet colours.

import { html, svg } from "../ui/dom.js";
import { say } from "../words.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Box, Size } from "./geometry.js" */

/** The size of a game's picture on the home page. */
export const COVER = { width: 320, height: 180 };

export const DIE = { width: 40, height: 44 };

const DIE_FACES = [
  "   | o |   ",
  " o |   | o ",
  "o  | o |  o",
  "o o|   |o o",
  "o o| o |o o",
  "o o|o o|o o",
];

// The light and shade that a piece can lay over its colour. pieces.css makes them paints.
const GLOSS = "0 #ffffff4d, 0.3 #ffffff00, 0.6 #5a3c0a00, 1 #5a3c0a26";
const TURNED = "0 #2a160430, 0.27 #ffffff5e, 0.45 #ffffff00, 0.62 #2a160400, 1 #2a160475";
const DOMED = "0 #ffffff66, 0.55 #ffffff00, 0.7 #6b3d0c00, 1 #6b3d0c4d";
const DRILLED = "0.55 #00000000, 1 #00000073";
const gradients = [
  svg("linearGradient", { id: "gloss", x2: 0.25, y2: 1 }, ...parseStops(GLOSS)),
  svg("linearGradient", { id: "turned" }, ...parseStops(TURNED)),
  svg("radialGradient", { id: "domed", cx: 0.4, cy: 0.3, r: 0.75 }, ...parseStops(DOMED)),
  svg("radialGradient", { id: "drilled", cy: 0.62, r: 0.62 }, ...parseStops(DRILLED)),
];
document.body.prepend(
  svg("svg", { class: "visually-hidden", "aria-hidden": "true" }, ...gradients),
);

/** @param {string} stops */
function parseStops(stops) {
  const pairs = stops.split(", ").map((stop) => stop.split(" "));
  return pairs.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour }));
}

/**
 * Return an <svg> of this size, with the CSS class `kind`.
 * @param {string} kind @param {Size} size @param {Child[]} shapes
 */
export function piece(kind, { width, height }, ...shapes) {
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { class: `piece ${kind}`, viewBox, "aria-hidden": "true" }, ...shapes);
}

/** @param {string} paint @param {number} cx @param {number} cy @param {number} r */
export function circle(paint, cx, cy, r) {
  return svg("circle", { class: paint, cx, cy, r });
}

/** @param {string} paint @param {number} x @param {number} y @param {number} radius */
export function pip(paint, x, y, radius) {
  return [circle(paint, x, y, radius), circle("drilled", x, y, radius)];
}

/**
 * @param {string} paint @param {number} x @param {number} y @param {number} width
 * @param {number} height @param {number} [rx]
 */
export function rect(paint, x, y, width, height, rx = 0) {
  return svg("rect", { class: paint, x, y, width, height, rx });
}

/** @param {string} paint @param {string[]} parts */
export function path(paint, ...parts) {
  return svg("path", { class: paint, d: parts.join(" ") });
}

/**
 * @param {string} paint @param {string} text @param {number} x @param {number} y
 * @param {number} size
 */
export function centredText(paint, text, x, y, size) {
  const attributes = { class: paint, x, y, dy: "0.35em", "font-size": size };
  return svg("text", { ...attributes, "text-anchor": "middle" }, text);
}

/** @param {string} transform @param {Child[]} shapes */
export function transformed(transform, ...shapes) {
  return svg("g", { transform }, ...shapes);
}

/**
 * Put a piece into a box of a larger drawing, turned by so many degrees.
 * @param {Element} art @param {Box} box @param {number} [turn]
 */
export function embedded(art, box, turn = 0) {
  for (const [name, value] of Object.entries(box)) art.setAttribute(name, String(value));
  art.classList.add("embedded");
  return transformed(`rotate(${turn} ${box.x + box.width / 2} ${box.y + box.height / 2})`, art);
}

/** Give a piece a name for screen readers. @param {SVGElement} art @param {string} label */
export function withLabel(art, label) {
  art.removeAttribute("aria-hidden");
  art.setAttribute("role", "img");
  art.setAttribute("aria-label", label);
  return art;
}

/** Mark a labelled piece as the one that completed a hand. @param {Element} art */
export function markAsWinning(art) {
  art.classList.add("winning");
  art.setAttribute("aria-label", say("winning-piece", { piece: art.getAttribute("aria-label") }));
}

/** Show pieces together, over a caption. @param {Element[]} pieces @param {string} [caption] */
export function pieceGroup(pieces, caption) {
  const row = html("div", { class: "pieces" }, ...pieces);
  return html("figure", { class: "group" }, row, caption && html("figcaption", {}, caption));
}

/** Draw a Chinese die: its one is large and red, and its four is red. @param {number} face */
export function die(face) {
  const paint = face === 1 || face === 4 ? "red" : "blue";
  const radius = { 1: 9, 4: 5.2, 6: 3.9 }[face] ?? 4.5;
  // The pips of a Chinese die lie close to its middle.
  const apart = face === 4 || face === 2 ? 7 : 9;
  const pips = DIE_FACES[face - 1].split("|").flatMap((line, row) =>
    [...line].flatMap((mark, column) => {
      const [x, y] = [20 + apart * (column - 1), 19.5 + apart * (row - 1)];
      return mark === "o" ? pip(paint, x, y, radius) : [];
    }),
  );
  return piece(
    "die",
    DIE,
    rect("shadow", 1, 6, 40, 39, 10),
    rect("ivory-side", 0, 2, 40, 41, 10),
    rect("ivory", 0, 0, 40, 39, 10),
    circle("domed", 20, 19.5, 19.5),
    ...pips,
  );
}

/**
 * Show groups of pieces as one picture, with one name for screen readers.
 * @template Piece @param {Piece[][]} groups @param {(piece: Piece) => Element} art
 * @param {(piece: Piece) => string} name
 */
export function inGroups(groups, art, name) {
  const label = say("book.pieces", { names: groups.flat().map((piece) => name(piece)) });
  const drawn = groups.map((group) => html("span", {}, ...group.map((piece) => art(piece))));
  return html("span", { class: "in-groups", role: "img", "aria-label": label }, ...drawn);
}

/** @param {Element} art @param {number} count @param {string} label @param {string} [note] */
export function pieceCount(art, count, label, note) {
  art.classList.add("unlabelled");
  const classes = count ? "piece-count" : "piece-count none";
  const attributes = { class: classes, role: "img", "aria-label": label };
  const figure = html("b", {}, String(count));
  return html("span", attributes, art, figure, note && html("small", {}, note));
}
