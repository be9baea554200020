// The organiser's dialogs for editing a tournament: who attends, names, title and rounds.

import { isRefusal } from "../api/http.js";
import { fetchRoom } from "../api/rooms.js";
import { acceptDrops, playersField } from "../club/files/file-field.js";
import { handleSubmit } from "../club/forms.js";
import { memberChecklist } from "../club/member-chips.js";
import { askToConfirm } from "../ui/confirm.js";
import { field, select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openDialog, showError, showNotice } from "../ui/overlays.js";
import { isSameName } from "../ui/player-names.js";
import { say } from "../words.js";
import { byName, nameOf, oneTo } from "./format.js";
import { isPresent, seatOf } from "./seating.js";
import { MAX_NAME_LENGTH, titleAndRounds, wide } from "./widgets.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Organiser } from "./organiser.js" */
/** @import { Tournament } from "./types.js" */

/** Open the form for arrivals, dropouts and returns. @param {Organiser} organiser */
export async function openAttendance(organiser) {
  const { room } = organiser.live.tournament;
  // If the room cannot be fetched, names can still be typed.
  const fetched = room && (await fetchRoom(room.id).catch(() => null));
  const { tournament } = organiser.live;
  const members = fetched && memberChecklist(fetched, tournament.names);
  const toCome = tournament.rounds.slice(tournament.begun);
  if (toCome.length === 0) {
    showError(say("tournament.edit.all-begun"));
    return;
  }
  const players = byName(tournament);
  const due = players.filter((player) => toCome.some((round) => isPresent(round, player)));
  const away = players.filter((player) => toCome.some((round) => !isPresent(round, player)));
  const arrivals = playersField({
    label: say("tournament.edit.arrive"),
    lines: 2,
    fixed: { taken: tournament.names },
  });
  const leaving = checklist(tournament, say("tournament.edit.leave"), due);
  const returning = checklist(tournament, say("tournament.edit.come-back"), away);
  const from = firstRound(tournament);

  const read = () => {
    const typed = arrivals.confirmed();
    const arrive = members?.withTyped(typed) ?? typed;
    const who = { arrive, leave: ticked(leaving), come_back: ticked(returning) };
    if (Object.values(who).flat().length === 0) throw new Error(say("tournament.edit.nothing"));
    return { do: "attend", from_round: ticked(from)[0], ...who };
  };
  const fields = [members?.element, arrivals.element, leaving, away.length > 0 && returning, from];
  openEdit(organiser, say("tournament.edit.attend"), fields, read, () =>
    showNotice(say("tournament.edit.reseated", { round: ticked(from)[0] }), "info"),
  );
  const form = /** @type {HTMLFormElement} */ (arrivals.element.closest("form"));
  arrivals.delaySubmit(form);
  acceptDrops(form, (file) => arrivals.setFile(file));
}

/** @param {Element} group */
function ticked(group) {
  const inputs = [...group.querySelectorAll("input")];
  return inputs.filter(({ checked }) => checked).map(({ value }) => Number(value));
}

/** @param {Tournament} tournament @param {string} title @param {number[]} players */
function checklist(tournament, title, players) {
  const boxes = players.map((player) => {
    const box = html("input", { type: "checkbox", value: player });
    return html("label", { class: "chip" }, box, nameOf(tournament, player));
  });
  const group = html("div", { class: "chips", role: "group", "aria-label": title }, ...boxes);
  return html("details", {}, html("summary", {}, title), group);
}

/**
 * Ask from which round the change applies. If the round on show has no scores yet, nothing is
 * preselected, since only the organiser can see whether people have sat down to it.
 * @param {Tournament} tournament
 */
function firstRound({ rounds, begun, current }) {
  const mayBeSeated = current > begun;
  const effect = html("p", { "aria-live": "polite" });
  /** @param {number} round */
  const explain = (round) => effect.replaceChildren(say("tournament.edit.effect", { round }));
  const chips = oneTo(rounds.length)
    .slice(begun)
    .map((round, index) => {
      const checked = index === 0 && !mayBeSeated;
      if (checked) explain(round);
      const radio = { type: "radio", name: "from", value: round, required: true, checked };
      const input = html("input", { ...radio, change: () => explain(round) });
      return html("label", { class: "chip" }, input, say("tournament.round", { round }));
    });
  const warning = say("tournament.edit.may-be-seated", { round: current });
  return html(
    "fieldset",
    { class: "stack" },
    html("legend", {}, say("tournament.edit.from")),
    mayBeSeated && html("p", { class: "caution" }, warning),
    html("div", { class: "chips" }, ...chips),
    effect,
  );
}

/** In a room a name is a member, so another name is another person. @param {Tournament} tournament */
export function renamingTitle({ room }) {
  return say(room ? "tournament.edit.replace" : "tournament.edit.rename");
}

/** @param {Organiser} organiser */
export function openRenaming(organiser) {
  const { tournament } = organiser.live;
  const { names } = tournament;
  const players = byName(tournament);
  const player = select(players, players[0], (each) => names[each]);
  const name = html("input", { value: names[players[0]], maxlength: MAX_NAME_LENGTH });
  player.addEventListener("change", () => {
    name.value = names[Number(player.value)];
  });
  const about = say(tournament.room ? "club.members.rename-about" : "tournament.edit.rename-about");
  const fields = [
    field(say("tournament.edit.player"), player, () => ""),
    field(say("tournament.edit.new-name"), name, () => about),
  ];
  const read = async () => {
    const edit = { do: "rename", player: Number(player.value), name: name.value };
    return (await confirmReplacing(organiser.live.tournament, edit)) ? edit : null;
  };
  openEdit(organiser, renamingTitle(tournament), fields.map(wide), read);
}

/**
 * In a room, ask before a player's scores and debts go to somebody else.
 * @param {Tournament} tournament @param {{player: number, name: string}} edit
 */
async function confirmReplacing({ room, names, rounds }, { player, name }) {
  const hasScores = rounds.some((round) => seatOf(round, player)?.table.scores.length);
  if (!room || !hasScores || !name.trim() || isSameName(name, names[player])) return true;
  const about = say("club.hand-on.about", { going: [names[player]], coming: [name] });
  const lines = [about, say("tournament.edit.replace-instead")];
  return askToConfirm(say("club.hand-on.title"), lines, say("club.hand-on.yes"));
}

/** Open the form for the title and the number of rounds. @param {Organiser} organiser */
export function openSetUp(organiser) {
  const { title, rounds, begun } = organiser.live.tournament;
  const start = { title, rounds: rounds.length, fewest: Math.max(begun, 1) };
  const { fields, read } = titleAndRounds(start, say("tournament.edit.rounds-about"));
  openEdit(organiser, say("tournament.edit.set-up"), fields, () => ({ do: "set-up", ...read() }));
}

/**
 * Open a dialog for an edit. If another organiser got in first, it lists what they changed.
 * @param {Organiser} organiser @param {string} title @param {Child[]} fields
 * @param {() => object | Promise<object | null>} read Returns the edit, or null if the organiser
 *   cancelled. It throws the reason why there is none.
 * @param {() => void} [onSaved]
 */
function openEdit(organiser, title, fields, read, onSaved) {
  const { live } = organiser;
  let seen = live.tournament;
  const form = html("form", { id: "edit", class: "stack" }, ...fields);
  const save = html("button", { class: "button primary", form: "edit" });
  save.append(say("tournament.edit.save"));

  const problem = handleSubmit(form, save, async () => {
    const edit = await read();
    if (!edit) return;
    try {
      await organiser.edit({ ...edit, seen: seen.version });
    } catch (error) {
      if (!isRefusal(error, "tournament.clash")) throw error;
      await live.refresh();
      const changes = [...whatChanged(seen, live.tournament)];
      problem.append(html("ul", {}, ...changes.map((line) => html("li", {}, line))));
      seen = live.tournament;
      save.replaceChildren(say("tournament.edit.again"));
      throw error;
    }
    dialog.close();
    onSaved?.();
  });
  const dialog = openDialog("edit-dialog", title, [form, problem], [save]);
}

/** Yield a sentence for each difference. @param {Tournament} before @param {Tournament} now */
function* whatChanged(before, now) {
  if (now.title !== before.title) yield say("tournament.meanwhile.title", { title: now.title });
  const count = now.rounds.length;
  if (count !== before.rounds.length) yield say("tournament.meanwhile.rounds", { count });
  for (const [player, name] of now.names.entries()) {
    const called = before.names[player] ?? name;
    if (called !== name) yield say("tournament.meanwhile.renamed", { before: called, name });
    const place = now.rounds.findIndex((round, each) => {
      const earlier = before.rounds[Math.min(each, before.rounds.length - 1)];
      return isPresent(round, player) !== isPresent(earlier, player);
    });
    if (place < 0) continue;
    const values = { name, round: place + 1 };
    const comes = isPresent(now.rounds[place], player);
    yield say(comes ? "tournament.meanwhile.comes" : "tournament.meanwhile.goes", values);
  }
}
