// The settings dialog of a live table. A switch is offered only where it would do something.

import { preference } from "../storage.js";
import { deviceVoice, watchVoices } from "../table/speech.js";
import { field, languageSelect } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { isAmongFriends } from "../ui/player-names.js";
import { awakeSwitch, preferenceSwitch } from "../ui/switches.js";
import { largeTextField } from "../ui/text-size.js";
import { say } from "../words.js";
import { buzz, canBuzz, hasTouchScreen } from "./buzz.js";
import { helpsOffered } from "./helps.js";
import { linkButtons } from "./links.js";
import { handOverButton, tableButtons } from "./table-menu.js";

/** @import { Table } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { LiveTable } from "./live-table.js" */

/**
 * @typedef {object} SettingsPage What the dialog needs of its page.
 * @property {LiveTable} live
 * @property {string[]} gameSettings The names of the game's own comforts.
 * @property {Element} paceField
 * @property {() => void} onChange
 */

/** Open the settings. Until a table arrives, they are only the reader's. @param {SettingsPage} page */
export function openSettings(page) {
  const { table } = page.live.client;
  const closing = new AbortController();
  const dialog = openDialog("settings", say("page.settings"), [
    html("div", {}, largeTextField(), languageField(), preferenceSwitch("labels", page.onChange)),
    ...(table ? tableGroups(table, page, closing.signal) : []),
    html("p", { class: "gestures" }, say("settings.keys")),
  ]);
  dialog.addEventListener("close", () => closing.abort());
}

function languageField() {
  return field(say("settings.language"), languageSelect(), () => say("settings-about.language"));
}

/** @param {Table} table @param {SettingsPage} page @param {AbortSignal} closing @returns {Child[]} */
function tableGroups(table, page, closing) {
  const { live, gameSettings, paceField, onChange } = page;
  /** @param {string} name */
  const toggle = (name) => preferenceSwitch(name, onChange);
  const isSeated = table.seat !== null;
  const moves = [...gameSettings.filter((name) => name !== "voice"), "autoplay"];
  const hasCompany = isAmongFriends(table.players) && !table.isShared;
  return [
    group("play", isSeated ? [table.status !== "over" && paceField, ...moves.map(toggle)] : []),
    group("helps", [
      isSeated && table.hints && toggle("hints"),
      ...helpsOffered(table, live.widget.game).map(toggle),
    ]),
    group("device", [
      ...soundFields(page, closing),
      isSeated && !table.isShared && hasTouchScreen() && buzzSwitch(),
      awakeSwitch(),
    ]),
    group("company", [
      hasCompany && toggle("phrases"),
      linkButtons(table, handOverButton(live.client)),
    ]),
    group("table", [tableButtons(table)]),
  ];
}

/** Put fields under a heading, if there are any. @param {string} name @param {Child[]} fields */
function group(name, fields) {
  const heading = html("h3", {}, say(`settings-group.${name}`));
  return fields.some(Boolean) && html("section", {}, heading, ...fields);
}

/**
 * Return the switches for sound and for the voice. The voice's follows the other, and the device's
 * list of voices, which may arrive late.
 * @param {SettingsPage} page @param {AbortSignal} closing @returns {Child[]}
 */
function soundFields({ live, gameSettings, onChange }, closing) {
  const voice = html("div");
  /** @param {boolean} isOn */
  const onVoice = (isOn) => (isOn ? live.comforts?.voice.giveSample() : onChange());
  /** @type {string | false | undefined} */
  let shownReason;
  const showVoice = () => {
    const whyNot = whyNoVoice();
    if (whyNot !== shownReason) voice.replaceChildren(preferenceSwitch("voice", onVoice, whyNot));
    shownReason = whyNot;
  };
  showVoice();
  watchVoices(showVoice, closing);
  const sound = preferenceSwitch("sound", () => {
    showVoice();
    onChange();
  });
  return [sound, gameSettings.includes("voice") && voice];
}

function whyNoVoice() {
  if (!deviceVoice()) return say("settings-cannot.voice");
  return !preference("sound") && say("settings-cannot.voice-muted");
}

function buzzSwitch() {
  const whyNot = !canBuzz() && say("settings-cannot.buzz");
  return preferenceSwitch("buzz", (isOn) => isOn && buzz(), whyNot);
}
