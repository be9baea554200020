// The ready-made phrases that stand in for chat. Each player reads them in their own language.

import { fetchMenu } from "../api/http.js";
import { secondsUntil } from "../api/socket.js";
import { clamp } from "../drawing/geometry.js";
import { preference } from "../storage.js";
import { playSound } from "../table/sounds.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { announce, openDialog, showError, topDialog } from "../ui/overlays.js";
import { playerNames } from "../ui/player-names.js";
import { hasWords, say } from "../words.js";

/** @import { Table } from "../api/types.js" */
/** @import { TableClient } from "./table-client.js" */

const BUBBLE_MS = 6000;
const FRESH_SECONDS = 15;
const MARGIN = 4;
const TAIL = 8;

/** @type {Map<number, HTMLElement>} By seat. */
const bubbles = new Map();

/** @param {Table} table */
export function canTalk({ players, seat }) {
  const people = players.filter(({ kind, free }) => kind === "human" && !free);
  return seat !== null && people.length > 1 && preference("phrases");
}

/** @param {TableClient} client */
export async function openPhrases(client) {
  try {
    const { phrases } = await fetchMenu();
    const buttons = phrases.map((phrase) => {
      const onTap = () => {
        dialog.close();
        client.post("phrases", { phrase }).catch(showError);
      };
      return buttonFor({ text: say(`phrase.${phrase}`), onTap });
    });
    const dialog = openDialog("phrases", say("talk.title"), buttons);
  } catch (error) {
    showError(error);
  }
}

/** @param {Table} table @param {Table | undefined} earlier What was said before that is not shown. */
export function hearPhrases(table, earlier) {
  if (!earlier || !preference("phrases")) return;
  for (const [seat, { said }] of table.players.entries()) {
    if (!said || said.at === earlier.players[seat].said?.at) continue;
    const age = -(secondsUntil(said.at) ?? 0);
    if (age > FRESH_SECONDS || !hasWords(`phrase.${said.phrase}`)) continue;
    const words = say(`phrase.${said.phrase}`);
    const names = playerNames(table);
    announce(say("talk.said", { seat, words }, names));
    playSound("word");
    blow(seat, names[seat], words);
  }
  placeBubbles();
}

/** @param {number} seat @param {string} name @param {string} words */
function blow(seat, name, words) {
  const bubble = html(
    "p",
    { class: "bubble", "aria-hidden": "true", click: () => forget(seat, bubble) },
    html("bdi", {}, name),
    html("span", {}, words),
  );
  bubbles.get(seat)?.remove();
  bubbles.set(seat, bubble);
  setTimeout(() => forget(seat, bubble), BUBBLE_MS);
}

/** @param {number} seat @param {HTMLElement} bubble */
function forget(seat, bubble) {
  bubble.remove();
  if (bubbles.get(seat) === bubble) bubbles.delete(seat);
}

/** A modal dialog is above everything else, so a bubble must be inside it to be seen. */
function placeBubbles() {
  if (bubbles.size === 0) return;
  const holder = topDialog() ?? document.body;
  for (const [seat, bubble] of bubbles) {
    const speakers = holder.querySelectorAll(
      `[data-key='name-tag:${seat}'], [data-seat='${seat}']`,
    );
    const speaker = [...speakers].find(isInView);
    // One that has been seen does not follow the player into a dialog that has no place for it.
    if (!speaker && bubble.parentElement && bubble.parentElement !== holder) continue;
    holder.append(bubble);
    bubble.className = "bubble";
    if (!speaker) putInCorner(bubble, seat);
    else if (speaker.matches("li")) putInRow(bubble, speaker.getBoundingClientRect());
    else putAtPlate(bubble, speaker.getBoundingClientRect());
  }
}

/** @param {Element} element */
function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
}

/** @param {HTMLElement} bubble @param {DOMRect} plate It opens towards the middle of the table. */
function putAtPlate(bubble, plate) {
  const isBelow = plate.y < innerHeight / 2;
  bubble.classList.add(isBelow ? "below" : "above");
  // No wider than its plate, it cannot cover a neighbour's.
  bubble.style.maxWidth = `${plate.width}px`;
  moveTo(bubble, plate.x, isBelow ? plate.bottom + TAIL : plate.y - TAIL - bubble.offsetHeight);
}

/** @param {HTMLElement} bubble @param {DOMRect} row */
function putInRow(bubble, row) {
  bubble.classList.add("beside");
  bubble.style.maxWidth = `${0.6 * row.width}px`;
  const y = row.y + (row.height - bubble.offsetHeight) / 2;
  moveTo(bubble, row.right - bubble.offsetWidth - MARGIN, y);
}

/** @param {HTMLElement} bubble @param {number} seat With its speaker out of sight, it is signed. */
function putInCorner(bubble, seat) {
  bubble.classList.add("signed");
  bubble.style.maxWidth = "";
  moveTo(bubble, 0, [...bubbles.keys()].indexOf(seat) * (bubble.offsetHeight + MARGIN));
}

/** @param {HTMLElement} bubble @param {number} x @param {number} y */
function moveTo(bubble, x, y) {
  bubble.style.left = `${clamp(x, MARGIN, innerWidth - bubble.offsetWidth - MARGIN)}px`;
  bubble.style.top = `${clamp(y, MARGIN, innerHeight - bubble.offsetHeight - MARGIN)}px`;
}

// A dialog that opens takes the focus.
for (const change of ["resize", "scroll", "close", "focusin", "animationend"]) {
  addEventListener(change, () => setTimeout(placeBubbles), { capture: true });
}
