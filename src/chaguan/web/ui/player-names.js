// The players' names, and their plates on the table.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { nameElement } from "./names.js";
import { figure, say } from "./words.js";

/** @import { Box, Item, PlateDetails, Player, Table, View } from "./types.js" */
/** @typedef {{seat: number | null, players: Pick<Player, "kind" | "name" | "free">[]}} Seated */

/** @param {Seated} table Names that read alike get their seats' numbers, in front where none is cut off. */
export function namesAt(table) {
  const names = table.players.map(({ kind, name }, seat) => {
    if (kind !== "human") return say(`bot-name.${seat}`);
    return name ?? (seat === table.seat ? say("page.you") : say("player", { number: seat + 1 }));
  });
  /** @param {string} name @param {number} seat */
  const numbered = (name, seat) => say("page.numbered", { number: seat + 1, name });
  const told = names.map((name, seat) => (isShared(name, names) ? numbered(name, seat) : name));
  // Somebody may have typed just what another's name has now become.
  return told.some((name) => isShared(name, told)) ? names.map(numbered) : told;
}

/** @param {string} name @param {string[]} names */
function isShared(name, names) {
  return names.filter((other) => readAlike(name, other)).length > 1;
}

/** @param {string} name @param {string} other */
export function readAlike(name, other) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKC").replace(/\s/g, "").toLowerCase();
  return plain(name) === plain(other);
}

/**
 * Whom a player sits with, in words for a card on the home page. Free seats are left out.
 * @param {Partial<Seated>} table A seat that an earlier release stored has no `players`.
 */
export function sayCompany({ seat = null, players = [] }) {
  const others = [...players.keys()].filter((other) => other !== seat);
  const people = others.filter((other) => players[other].kind === "human");
  if (others.length > 0 && people.length === 0)
    return say("company.bots", { count: others.length });
  const everybody = namesAt({ seat, players });
  const names = people.filter((other) => !players[other].free).map((other) => everybody[other]);
  return names.length > 0 ? say("company.people", { names }) : undefined;
}

/** @param {Table} table Against bots alone there are always hints, and nobody to tell. */
export function hasAgreedHints({ hints, players }) {
  return hints && players.filter(({ kind }) => kind === "human").length > 1;
}

/** @param {Table} table @param {number} seat */
export function levelOf(table, seat) {
  const { kind, stand_in } = table.players[seat];
  if (kind === "human") return "";
  return stand_in
    ? say("stand-in.in-full", { level: stand_in, kind })
    : say("page.bot", { level: kind });
}

/** @param {Player} player @returns {string | undefined} What a plate says where `master` cannot play. */
function standInNote({ kind, stand_in, warming }) {
  if (kind === "human" || !stand_in) return undefined;
  return say(warming ? "stand-in.for-now" : "page.bot", { level: stand_in });
}

/**
 * @param {Table} table @param {View} view @param {number} seat @param {Box} box
 * @param {PlateDetails} [details]
 * @returns {Item}
 */
export function plate(table, view, seat, box, details = {}) {
  const { badge, isDealer, isAway } = details;
  const note = standInNote(table.players[seat]) ?? details.note ?? levelOf(table, seat);
  const names = namesAt(table);
  const awaited = table.prompt && !view.is_over ? table.seat : view.turn;
  const total = figure(view.totals[seat]);
  const portrait = () => {
    if (typeof badge === "string") return html("span", {}, badge);
    const { kind, stand_in } = table.players[seat];
    const isPerson = kind === "human" && !stand_in;
    return badge?.() ?? icon(isPerson ? "person" : "teacup");
  };
  return {
    key: `plate:${seat}`,
    box,
    look: [names, total, note, typeof badge === "string" && badge].join(),
    marks: {
      "on-turn": awaited === seat,
      winner: view.winner === seat,
      dealer: isDealer,
      away: isAway,
    },
    art: () =>
      html(
        "div",
        { class: "plate" },
        html("div", { class: "badge", "aria-hidden": "true" }, portrait()),
        nameElement(names[seat], names),
        html("span", { class: "total" }, total),
        html("span", { class: "note" }, note),
      ),
  };
}
