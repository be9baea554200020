// The trick in the middle of the table, with each seat's play before it.

import { around, Cloth, clamp, inset, line, middle } from "../shell/boxes.js";
import { html } from "../shell/dom.js";
import { say } from "../shell/words.js";
import { DOMINO, domino, dominoBack, dominoName } from "./pieces.js";

/** @import { Side } from "../shell/boxes.js" */
/** @import { Place } from "../shell/seating.js" */
/** @import { Box, Item, Point } from "../shell/types.js" */
/** @import { Scene } from "./table.js" */

/** A note is as high as one line, or else has room for its reason too. */
export const NOTE = { width: 560, oneLine: 24, least: 60, most: 96 };
const LOW_CENTRE = 190;
const WIDE_CENTRE = 280;

/**
 * The middle of the table holds the trick and the note about it, whose place is always kept.
 * Where the middle is low, the note goes beside the trick, or else shrinks to one line.
 * @param {Box} centre @param {number} handHeight
 */
export function divideCentre(centre, handHeight) {
  const isLow = centre.height < LOW_CENTRE;
  if (isLow && centre.width >= WIDE_CENTRE) {
    const cloth = new Cloth(centre);
    const note = cloth.cut("right", 0.4 * centre.width);
    return { trick: cloth.rest, note };
  }
  const noteHeight = isLow ? NOTE.oneLine : clamp(0.17 * centre.height, NOTE.least, NOTE.most);
  // On a tall screen, the tiles of a trick would otherwise dwarf the hand.
  const height = Math.min(centre.height, 2.9 * handHeight + noteHeight);
  const cloth = new Cloth(around(middle(centre), { width: centre.width, height }));
  const band = cloth.cut("bottom", noteHeight);
  const width = Math.min(band.width, NOTE.width);
  return { trick: cloth.rest, note: around(middle(band), { width, height: noteHeight }) };
}

/**
 * @param {Scene} scene @param {Place[]} places @param {Box} centre
 * @param {(seat: number) => Point} handOf
 * @returns {Item[]}
 */
export function drawTrick({ view, names }, places, centre, handOf) {
  const plays = view.trick.length ? view.trick : view.last_trick;
  const size = plays[0]?.size ?? 1;
  const spots = trickSpots(inset(centre, 0.03 * centre.width, 0.02 * centre.height), size);
  const best = plays.findLast((play) => play.face_up);
  const number = view.history.findLastIndex(({ code }) => code === "heaven-nine.led");
  const beds = places.map(({ side }) => ({
    key: `bed:${side}`,
    box: inset(spots[side], -3),
    art: () => html("div", { class: "woven" }),
  }));

  const tiles = plays.flatMap((play) => {
    const [boxes] = line(spots[places[play.seat].side], DOMINO, [size]);
    return boxes.map((box, index) => {
      const name = play.face_up ? play.tiles[index] : undefined;
      const piece = name ? dominoName(name) : say("heaven-nine.table.face-down");
      const spoken = play === best ? "heaven-nine.table.best" : "heaven-nine.table.played";
      return {
        key: `trick:${number}:${play.seat}:${index}`,
        box,
        look: name,
        art: () => (name ? domino(name) : dominoBack()),
        label: say(spoken, { seat: play.seat, piece }, names),
        marks: { latest: play === best, dimmed: play !== best && name !== undefined },
        twin: play.tiles[index],
        from: handOf(play.seat),
        to: view.last_trick.length && best ? middle(places[best.seat].strip) : undefined,
        layer: 3,
      };
    });
  });
  return [...beds, ...tiles];
}

/**
 * A spot before each seat. The side ones lie between the other two, or beside them if that
 * lets the tiles be larger.
 * @param {Box} centre @param {number} count
 */
function trickSpots(centre, count) {
  const ratio = DOMINO.height / DOMINO.width;
  const between = Math.min(centre.width / (2 * count + 0.9), centre.height / (3.25 * ratio));
  const beside = Math.min(centre.width / (3 * count + 0.9), centre.height / (2.2 * ratio));
  const width = Math.min(Math.max(between, beside), 96);
  const spot = { width: count * width, height: ratio * width };
  const area = {
    width: Math.min(centre.width, 3 * spot.width + 2 * width),
    height: Math.min(centre.height, (beside >= width ? 2.3 : 3.25) * spot.height),
  };
  const cloth = around(middle(centre), area);
  /** @param {Side} side @param {number} depth */
  const at = (side, depth) => around(middle(new Cloth(cloth).cut(side, depth)), spot);
  return {
    top: at("top", spot.height),
    bottom: at("bottom", spot.height),
    left: at("left", spot.width),
    right: at("right", spot.width),
  };
}
