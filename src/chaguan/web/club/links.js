// The links to what the club offers, for the home page and the club's own.

import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { clubIcon } from "./icons.js";

/** @satisfies {Record<string, {href: string, symbol: import("./icons.js").ClubIcon}>} */
const WAYS = {
  sheet: { href: "/club", symbol: "sheet" },
  calculator: { href: "/faan", symbol: "abacus" },
  tournament: { href: "/tournament/new", symbol: "cup" },
};

/** @param {(keyof typeof WAYS)[]} ways */
export function waysIn(...ways) {
  const links = ways.map((way) =>
    html(
      "a",
      { href: WAYS[way].href },
      clubIcon(WAYS[way].symbol),
      html("strong", {}, say(`club.way.${way}`)),
      html("span", {}, say(`club.way-about.${way}`)),
    ),
  );
  return html("nav", { class: "ways-in", "aria-label": say("club.with-real-tiles") }, ...links);
}
