// The edits that move nobody: a name, the title, and the number of rounds.

import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { openEdit } from "./editing.js";
import { MAX_NAME_LENGTH, titleAndRounds, wide } from "./forms.js";
import { byName } from "./wording.js";

/** @import { Organiser } from "./organiser.js" */

/** @param {Organiser} organiser */
export function openRenaming(organiser) {
  const { tournament } = organiser.following;
  const { names } = tournament;
  const players = byName(tournament);
  const player = select(players, players[0], (each) => names[each]);
  const name = html("input", { value: names[players[0]], maxlength: MAX_NAME_LENGTH });
  player.addEventListener("change", () => {
    name.value = names[Number(player.value)];
  });
  const fields = [
    field(say("tournament.edit.player"), player, () => ""),
    field(say("tournament.edit.new-name"), name, () => say("tournament.edit.rename-about")),
  ];
  const read = () => ({ do: "rename", player: Number(player.value), name: name.value });
  openEdit(organiser, say("tournament.edit.rename"), fields.map(wide), read);
}

/** @param {Organiser} organiser */
export function openSetUp(organiser) {
  const { title, rounds, begun } = organiser.following.tournament;
  const start = { title, rounds: rounds.length, fewest: Math.max(begun, 1) };
  const { fields, read } = titleAndRounds(start, say("tournament.edit.rounds-about"));
  openEdit(organiser, say("tournament.edit.set-up"), fields, () => ({ do: "set-up", ...read() }));
}
