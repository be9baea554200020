// The players' names, and their plates on the table.

import { html } from "./dom.js";
import { figure, say } from "./words.js";

/** @import { Box, Item, Table, View } from "./types.js" */

/** @param {Table} table */
export function namesAt(table) {
  return table.players.map(({ kind, name }, seat) => {
    if (kind !== "human") return say(`bot-name.${seat}`);
    return name ?? (seat === table.seat ? say("page.you") : say("player", { number: seat + 1 }));
  });
}

/** @param {Table} table @param {number} seat */
export function levelOf(table, seat) {
  const { kind } = table.players[seat];
  return kind === "human" ? "" : say("page.bot", { level: kind });
}

/**
 * @param {Table} table @param {View} view @param {number} seat @param {Box} box
 * @param {string} [note] What the game has to say of this seat.
 * @returns {Item}
 */
export function plate(table, view, seat, box, note = levelOf(table, seat)) {
  const name = namesAt(table)[seat];
  const awaited = table.prompt && !view.is_over ? table.seat : view.turn;
  const total = figure(view.totals[seat]);
  return {
    key: `plate:${seat}`,
    box,
    look: [name, total, note].join(),
    marks: { "on-turn": awaited === seat, winner: view.winner === seat },
    art: () =>
      html(
        "div",
        { class: "plate" },
        html("bdi", { class: "name" }, name),
        html("span", { class: "total" }, total),
        html("span", { class: "note" }, note),
      ),
  };
}
