// Picking tiles from the hand until they make one of the prompt's actions.

import { pieceGroup } from "../../../web/drawing/svg.js";
import { html } from "../../../web/ui/dom.js";
import { openBeside } from "../../../web/ui/overlays.js";
import { say } from "../../../web/words.js";
import { bareDomino, namedDomino, rankOf, SCHOLARS } from "./pieces.js";

/** @import { Part } from "../../../web/api/types.js" */
/** @import { BarContent } from "../../../web/game-client/types.js" */
/** @import { Button } from "../../../web/ui/controls.js" */
/** @import { Scene } from "./table.js" */

/** With more sets on offer than this, they need the whole bar. */
const MOST_BESIDE_RANKS = 3;

/** @param {string[]} tiles @param {string[]} wanted */
function includesAll(tiles, wanted) {
  /** @param {string[]} list @param {string} tile */
  const count = (list, tile) => list.filter((other) => other === tile).length;
  return wanted.every((tile) => count(tiles, tile) >= count(wanted, tile));
}

/** @param {Scene} scene @param {number[]} picked Places in the hand. */
export function actionsWith({ view, prompt }, picked) {
  const tiles = picked.map((place) => view.hand[place]);
  return (prompt?.parts ?? []).filter((part) => includesAll(part.tiles, tiles));
}

/**
 * The picked places, and whatever else the one action that has them needs.
 * @param {Scene} scene @param {number[]} picked
 */
function completed(scene, picked) {
  const fitting = actionsWith(scene, picked);
  if (fitting.length !== 1) return picked;
  const places = [...picked];
  for (const place of scene.view.hand.keys()) {
    const belongs = !places.includes(place) && actionsWith(scene, [...places, place]).length > 0;
    if (belongs) places.push(place);
  }
  return places;
}

/** @param {Scene} scene An action that is the only one is picked already. */
export function pickedPlaces(scene) {
  return scene.choice ?? completed(scene, []);
}

/** @param {Scene} scene @param {number} place */
export function tapTile(scene, place) {
  const picked = pickedPlaces(scene);
  if (actionsWith(scene, [place]).length === 0) {
    scene.askWhy(`play ${attempt(scene, place).join(" ")}`);
  } else if (picked.includes(place)) {
    const fewer = picked.filter((other) => other !== place);
    scene.choose(completed(scene, completed(scene, fewer).length === picked.length ? [] : fewer));
  } else {
    // The oldest picks make way, until the rest go with the new one.
    const more = [...picked, place];
    while (actionsWith(scene, more).length === 0) more.shift();
    scene.choose(completed(scene, more));
  }
}

/**
 * The tiles that a player who taps a dim one most likely means: it, with its family.
 * @param {Scene} scene @param {number} place
 */
function attempt({ view }, place) {
  const tile = view.hand[place];
  const family = [...(view.families.find((tiles) => tiles.includes(tile)) ?? [])];
  family.splice(family.indexOf(tile), 1);
  const others = view.hand.filter((other) => other !== tile && !family.includes(other));
  return [tile, ...family, ...others].slice(0, view.trick[0]?.size ?? 1);
}

/** @param {Scene} scene @returns {BarContent} */
export function choices(scene) {
  const { view, prompt } = scene;
  /** @type {Button} */
  const ranks = {
    text: say("heaven-nine.table.ranks"),
    kind: "quiet",
    symbol: "ranks",
    onTap: () => openRanks(view),
  };
  if (!prompt?.parts) return { buttons: [ranks] };

  const picked = pickedPlaces(scene);
  const fitting = picked.length ? actionsWith(scene, picked) : [];
  const exact = fitting.filter((part) => part.tiles.length === picked.length);
  const larger = fitting.filter((part) => part.verb === "play" && !exact.includes(part));
  const offered = [...exact, ...larger];
  const buttons = offered.map((part) => confirmButton(scene, part, part === exact[0]));

  const verbs = new Set(prompt.parts.map((part) => part.verb));
  const count = view.trick[0]?.size;
  let step = verbs.has("play") ? "beat" : "discard";
  if (verbs.size === 2) step = "beat-or-discard";
  if (count === undefined) step = "lead";
  if (step === "beat" && exact.length > 0) step = "beat-picked";
  if (step === "discard" && view.shut_out) step = "shut-out";
  const partPicked = verbs.has("discard") && picked.length > 0 && picked.length < count;
  const instruction = partPicked
    ? say("heaven-nine.table.pick-more", { count: count - picked.length })
    : say(`heaven-nine.table.${step}`, { count });
  if (buttons.length === 0) {
    const text = say(verbs.has("play") ? "heaven-nine.table.play" : "heaven-nine.table.put-down");
    buttons.push({ text, dimmed: true, onTap: () => scene.explain(instruction) });
  }
  return {
    instruction,
    buttons: buttons.length > MOST_BESIDE_RANKS ? buttons : [ranks, ...buttons],
  };
}

/** @param {Scene} scene @param {Part} part @param {boolean} isPicked @returns {Button} */
function confirmButton({ act }, { action, verb, tiles }, isPicked) {
  const words = verb === "play" ? "play" : "put-down";
  return {
    text: say(`heaven-nine.table.${words}`),
    label: say(`heaven-nine.table.${words}-tiles`, { tiles }),
    kind: isPicked ? "primary" : undefined,
    pieces: tiles.map(bareDomino),
    action,
    onTap: () => act(action),
  };
}

/** @param {Scene["view"]} view */
function openRanks(view) {
  openBeside("help", say("heaven-nine.table.ranks"), [
    html("div", { class: "help-picture" }, rankChart(view)),
  ]);
}

/** @param {string[]} equals The caption says, in larger type, what the tiles' labels would. */
function step(equals) {
  const [name] = equals;
  return pieceGroup(
    equals.map(namedDomino),
    `${rankOf(name)}\n${say(`heaven-nine.corner.${name}`)}`,
  );
}

/** @param {import("./table.js").HeavenNineView} view */
export function rankChart({ knights }) {
  return html(
    "div",
    { class: "ranks" },
    html("h3", {}, say("heaven-nine.scholars")),
    ...SCHOLARS.map((name) => step([name])),
    html("h3", {}, say("heaven-nine.knights")),
    ...knights.map(step),
    html("p", {}, say("heaven-nine.table.ranks-about")),
  );
}
