// The elements of a book's text, from the tree that the server sends.

import { html } from "../ui/dom.js";

/**
 * @typedef {{tag: keyof HTMLElementTagNameMap, attributes: Record<string, string>}} Tagged
 * @typedef {string | {picture: object} | (Tagged & {children: Part[], anchor?: string})} Part
 * @typedef {(picture: any) => Element} Draw A game's `pictures.js` has one.
 */

/** @param {Part[]} parts @param {Draw} draw @returns {(Node | string)[]} */
export function build(parts, draw) {
  return parts.map((part) => {
    if (typeof part === "string") return part;
    if ("picture" in part) return draw(part.picture);
    const { tag, attributes, children, anchor } = part;
    const built = build(children, draw);
    const named = anchor ? { ...attributes, id: anchor } : attributes;
    if (tag === "h2" || tag === "h3") {
      return html(tag, attributes, html("a", { href: `#${attributes.id}` }, ...built));
    }
    return html(tag, named, ...built);
  });
}
