// "How to play": in full, and as a first word to somebody who has not played the game here.

import { html } from "./dom.js";
import { keepSetting, setting } from "./memory.js";
import { buttonFor, openBeside, openInPassing } from "./overlays.js";
import { say, sayParagraph } from "./words.js";

/** @import { GameTable, Table, View } from "./types.js" */

/** @param {Table} table @param {GameTable} game */
export function openHelp({ game: name, options, view, in_brief }, game) {
  const ruleSet = html(
    "p",
    { class: "rule-set" },
    html("strong", {}, say(`${name}.rules.${options.rules}`)),
    say(`${name}.rules-about.${options.rules}`),
  );
  const content = [
    ruleSet,
    view && html("div", { class: "help-picture" }, game.helpPicture(view)),
    ...in_brief.map(sayParagraph),
    view && gestures(name, view, game),
  ];
  const sheet = openBeside("help", title(name), content, [gotIt(() => sheet.close())]);
}

/** @param {Table} table @param {View} view @param {GameTable} game */
export function welcomeOnce(table, view, game) {
  const { game: name, in_brief } = table;
  if (setting(`met.${name}`, false)) return;
  keepSetting(`met.${name}`, true);
  const content = [
    sayParagraph(in_brief[0]),
    game.aimPicture && html("div", { class: "help-picture" }, game.aimPicture(view)),
    gestures(name, view, game),
  ];
  const readOn = () => {
    sheet.close();
    openHelp(table, game);
  };
  const buttons = [
    buttonFor({ text: say("page.all-rules"), onTap: readOn }),
    gotIt(() => sheet.close()),
  ];
  buttons[1].autofocus = true;
  const sheet = openInPassing("welcome", title(name), content, buttons);
}

/** @param {string} name */
function title(name) {
  return say("page.how-to-play", { game: say(`${name}.name`) });
}

/** @param {string} name @param {View} view @param {GameTable} game */
function gestures(name, view, game) {
  return html("p", { class: "gestures" }, game.gestures?.(view) ?? say(`${name}.table.gestures`));
}

/** @param {() => void} onTap */
function gotIt(onTap) {
  return buttonFor({ text: say("page.got-it"), kind: "primary", onTap });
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
