// "How to play": in full, and as a short welcome to somebody who is new to the rule set.

import { loadSetting, saveSetting } from "../storage.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { closeDialogs, findDialog, openBeside, openPopover } from "../ui/overlays.js";
import { say, sayParagraph } from "../words.js";

/** @import { Table, View } from "../api/types.js" */
/** @import { GameTable } from "../game-client/types.js" */

/** @param {Table} table @param {GameTable} game */
export function openHowToPlay(table, game) {
  const { game: name, view } = table;
  const [called, ...paragraphs] = rulesInWords(table);
  const content = [
    called,
    view && game.helpPicture && html("div", { class: "help-picture" }, game.helpPicture(view)),
    ...paragraphs,
    view && gestures(name, view, game),
  ];
  // In a tab of its own, so that the player stays seated.
  const book = { class: "button", href: `/book/${name}`, target: "_blank" };
  const buttons = [html("a", book, say("learn.read-the-book")), gotItButton(() => dialog.close())];
  const dialog = openBeside("help", howToPlayTitle(name), content, buttons);
}

/** @param {Table} table */
export function rulesInWords({ game, options, in_brief }) {
  return [aboutRuleSet(game, options.rules), ...in_brief.map(sayParagraph)];
}

/** @param {Table} table @param {View} view @param {GameTable} game */
export function welcomeOnce(table, view, game) {
  const { game: name, options, in_brief } = table;
  const seen = markRulesSeen(name, options.rules);
  if (seen.includes(options.rules)) return;
  const content = [
    seen.length > 0 && aboutRuleSet(name, options.rules),
    ...in_brief.filter(({ key }) => game.ESSENTIALS?.test(key) ?? true).map(sayParagraph),
    game.aimPicture && html("div", { class: "help-picture" }, game.aimPicture(view)),
    gestures(name, view, game),
  ];
  const readOn = () => {
    dialog.close();
    openHowToPlay(table, game);
  };
  const buttons = [
    buttonFor({ text: say("page.all-rules"), onTap: readOn }),
    gotItButton(() => dialog.close()),
  ];
  buttons[1].autofocus = true;
  const dialog = openPopover("welcome", howToPlayTitle(name), content, buttons);
}

/**
 * Return whether there is time to read. At a table with clocks, that is only while it waits for
 * this player without one: at any other moment, the next move could start theirs.
 * @param {Table} table
 */
export function hasTimeToRead({ turn_seconds, claim_seconds, prompt, view }) {
  if (!turn_seconds && !claim_seconds) return !view?.is_over;
  return prompt !== null && prompt.due === null;
}

/**
 * Close a welcome that lies over the table, to show it later. Return whether there was one.
 * @param {Table} table @returns {boolean}
 */
export function postponeWelcome({ game, options }) {
  if (!findDialog("welcome.popover")) return false;
  closeDialogs(".welcome");
  const others = markRulesSeen(game, options.rules).filter((rules) => rules !== options.rules);
  saveSetting(`met.${game}`, others);
  return true;
}

/**
 * Note that a rule set's welcome was seen, and return the rule sets that were seen before.
 * @param {string} name @param {string} rules @returns {string[]}
 */
export function markRulesSeen(name, rules) {
  /** @type {string[]} */
  const seen = loadSetting(`met.${name}`, []);
  if (!seen.includes(rules)) saveSetting(`met.${name}`, [...seen, rules]);
  return seen;
}

/** @param {string} name @param {string} rules */
function aboutRuleSet(name, rules) {
  const called = html("strong", {}, say(`${name}.rules.${rules}`));
  return html("p", { class: "rule-set" }, called, say(`${name}.rules-about.${rules}`));
}

/** @param {string} name */
export function howToPlayTitle(name) {
  return say("page.how-to-play", { game: say(`${name}.name`) });
}

/** @param {string} name @param {View} view @param {GameTable} game */
function gestures(name, view, game) {
  return html("p", { class: "gestures" }, game.gestures?.(view) ?? say(`${name}.table.gestures`));
}

/** @param {() => void} onTap */
export function gotItButton(onTap) {
  return buttonFor({ text: say("page.got-it"), kind: "primary", onTap });
}
