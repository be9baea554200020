// The calculator's own page, with house rules and a choice of the sheet that takes the result.

import { fetchMenu, sayFailure } from "../../../../web/api/http.js";
import { LiveSocket } from "../../../../web/api/socket.js";
import { frame, turnAway } from "../../../../web/club/frame.js";
import { nameInLists } from "../../../../web/club/kept-lists.js";
import { pathTo, remembered } from "../../../../web/club/keys.js";
import { optionFields } from "../../../../web/options/fields.js";
import { lastUsedRules, OptionValues, saveLastUsedRules } from "../../../../web/options/values.js";
import { loadSetting, saveSetting } from "../../../../web/storage.js";
import { field, select } from "../../../../web/ui/controls.js";
import { html } from "../../../../web/ui/dom.js";
import { say } from "../../../../web/words.js";
import { Calculator } from "./calculator.js";
import { EMPTY } from "./hand.js";

/** @import { Game } from "../../../../web/api/types.js" */
/** @import { Kept } from "../../../../web/club/keys.js" */
/** @import { Sheet } from "../../../../web/sheet/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Result } from "./result.js" */

/** An earlier release kept the calculator's rules apart. They stand until they are changed. */
const OWN_RULES = "faan-rules";

const { main, retitle } = frame(say("faan.title"));
const sheets = remembered("sheet").filter((at) => at.token && at.has_calculator && !at.is_over);
const houseRules = html("div", { class: "game-options" });
const choice = select([...sheets.keys(), sheets.length], 0, (place) =>
  sheets[place] ? nameInLists(sheets[place]) : say("faan.no-sheet"),
);
const sheetField = field(say("faan.sheet"), choice, () => say("faan.sheet-about"));
const calculator = new Calculator(
  { ...EMPTY, ...history.state },
  { fields: sheets.length ? [sheetField, houseRules] : [houseRules], onHand: keepHand },
);
/** @type {Record<string, any>} */
let ownRules = {};
/** @type {Map<string, Sheet | null>} Each sheet that has been chosen, as it is now, once known. */
const followed = new Map();
/** What the calculator was last set for. */
let setFor = "";

/** @param {Hand} hand So that it outlasts a reload, a change of language and the Back button. */
function keepHand(hand) {
  if (JSON.stringify(hand) === JSON.stringify(history.state)) return;
  try {
    history.replaceState(hand, "");
  } catch {
    // Safari refuses a long burst of these.
  }
}

function inUse() {
  if ("min_faan" in ownRules) return say("faan.rules-in-use", ownRules);
  return say(`mahjong.rules.${ownRules.rules}`);
}

/** @param {Kept} kept Its round's wind and its rules may change while this page is open. */
function follow(kept) {
  followed.set(kept.id, null);
  const withdraw = () => {
    const option = choice.options[sheets.indexOf(kept)];
    option.disabled = true;
    if (option.selected) choice.value = String(sheets.length);
    followTheChoice();
  };
  /** @param {Sheet} sheet */
  const onPush = (sheet) => {
    followed.set(kept.id, sheet);
    if (sheet.has_calculator && !sheet.is_finished) followTheChoice();
    else withdraw();
  };
  const follower = { path: `/club/sheets/${kept.id}/live`, token: null };
  new LiveSocket(follower, { onPush, onDrop: () => {}, onGone: withdraw }).connect();
}

function followTheChoice() {
  const sheet = sheets[Number(choice.value)];
  if (sheet && !followed.has(sheet.id)) follow(sheet);
  const now = sheet && followed.get(sheet.id);
  const options = (now ?? sheet)?.options ?? ownRules;
  const roundWind = now?.conditions.round_wind;
  const wanted = JSON.stringify([sheet?.id, options, roundWind]);
  if (wanted === setFor) return;
  setFor = wanted;
  houseRules.hidden = Boolean(sheet);
  retitle(
    say("faan.title"),
    sheet ? say("faan.for-sheet", { title: nameInLists(sheet) }) : inUse(),
  );
  calculator.set({
    options,
    roundWind,
    onResult: sheet && ((result) => location.assign(addressFor(sheet, result))),
  });
}

/** @param {Kept} sheet @param {Result} result The sheet's form counts the hand for itself. */
function addressFor(sheet, { counted }) {
  const query = new URLSearchParams({ counted: JSON.stringify(counted) });
  return `${pathTo("sheet", sheet.id)}?${query}`;
}

/** @param {Game} mahjong */
function houseRuleFields(mahjong) {
  const options = mahjong.options.filter(({ scope }) => scope === "rule");
  const settings = new OptionValues(options, { rules: "hong-kong" });
  settings.adopt(loadSetting(OWN_RULES, null) ?? lastUsedRules(mahjong, "hong-kong"));
  return optionFields({ ...mahjong, options }, settings, (values) => {
    const isChange = "rules" in ownRules;
    ownRules = values;
    if (isChange) {
      saveLastUsedRules(mahjong.name, values);
      saveSetting(OWN_RULES, null);
    }
    followTheChoice();
  });
}

async function start() {
  const [mahjong] = (await fetchMenu()).games.filter(({ name }) => name === "mahjong");
  houseRules.append(...(await houseRuleFields(mahjong)));
  choice.addEventListener("input", followTheChoice);
  main.append(calculator.element);
}

start().catch((error) => turnAway(main, sayFailure(error)));
