// Asking before somebody takes a second seat under the same name.
// With no accounts, a name is the only sign that a player has sat down in another browser.

import { html } from "./dom.js";
import { buttonFor, openDialog } from "./overlays.js";
import { readAlike } from "./players.js";
import { say } from "./words.js";

/** @import { Table } from "./types.js" */

/**
 * Whether to go on and take a seat. It asks only if one is free, and the name is at the table.
 * @param {Table} table @param {string | null} name
 * @returns {Promise<boolean>}
 */
export async function isAnotherPerson({ status, players }, name) {
  const namesake = players.find((player) => name && player.name && readAlike(name, player.name));
  if (status !== "waiting" || !namesake) return true;
  const buttons = [
    buttonFor({ text: say("namesake.other"), onTap: () => dialog.close("other") }),
    buttonFor({ text: say("namesake.me"), kind: "primary", onTap: () => dialog.close() }),
  ];
  const about = html("p", {}, say("namesake.about"));
  const dialog = openDialog("namesake", say("namesake.title", namesake), [about], buttons);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "other";
}
