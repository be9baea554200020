// "How to play", and the switch for the labels on pieces.

import { html } from "./dom.js";
import { keepSetting, setting } from "./memory.js";
import { buttonFor, openSheet } from "./overlays.js";
import { say, sayParagraph } from "./words.js";

/** @import { GameTable, Table } from "./types.js" */

export function applyLabels(on = setting("labels", true)) {
  document.body.classList.toggle("labelled", on);
}

/** @param {Table} table @param {GameTable} game */
export function openHelp({ game: name, view, in_brief }, game) {
  const labels = html("input", {
    type: "checkbox",
    checked: document.body.classList.contains("labelled"),
    change: () => {
      keepSetting("labels", labels.checked);
      applyLabels(labels.checked);
    },
  });
  const content = [
    view && html("div", { class: "help-picture" }, game.helpPicture(view)),
    ...in_brief.map(sayParagraph),
    html(
      "p",
      { class: "gestures" },
      (view && game.gestures?.(view)) ?? say(`${name}.table.gestures`),
    ),
  ];
  const sheet = openSheet("help", say("page.how-to-play", { game: say(`${name}.name`) }), content, [
    html("label", { class: "switch" }, labels, say("page.labels")),
    buttonFor({ text: say("page.got-it"), kind: "primary", onTap: () => sheet.close() }),
  ]);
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
