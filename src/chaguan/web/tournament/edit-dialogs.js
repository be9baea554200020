// Late arrivals, dropouts and their return, from a round that the organiser chooses.

import { playersField, takeDrops } from "../club/files.js";
import { html } from "../ui/dom.js";
import { showError, showNotice } from "../ui/overlays.js";
import { say } from "../words.js";
import { openEdit } from "./editing.js";
import { isPresent } from "./seating.js";
import { byName, nameOf, oneTo } from "./wording.js";

/** @import { Organiser } from "./organiser.js" */
/** @import { Tournament } from "./types.js" */

/** @param {Organiser} organiser */
export function openAttendance(organiser) {
  const { tournament } = organiser.following;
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
    const arrive = arrivals.confirmed();
    const who = { arrive, leave: ticked(leaving), come_back: ticked(returning) };
    if (Object.values(who).flat().length === 0) throw new Error(say("tournament.edit.nothing"));
    return { do: "attend", from_round: ticked(from)[0], ...who };
  };
  const fields = [arrivals.element, leaving, away.length > 0 && returning, from];
  openEdit(organiser, say("tournament.edit.attend"), fields, read, () =>
    showNotice(say("tournament.edit.reseated", { round: ticked(from)[0] }), "info"),
  );
  const form = /** @type {HTMLFormElement} */ (arrivals.element.closest("form"));
  arrivals.holdBack(form);
  takeDrops(form, (file) => arrivals.take(file));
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
 * Only the organiser can see whether people have sat down to a round that has no scores yet. So
 * while that is the round on show, nothing is chosen for them.
 * @param {Tournament} tournament
 */
function firstRound({ rounds, begun, current }) {
  const isInDoubt = current > begun;
  const effect = html("p", { "aria-live": "polite" });
  /** @param {number} round */
  const explain = (round) => effect.replaceChildren(say("tournament.edit.effect", { round }));
  const chips = oneTo(rounds.length)
    .slice(begun)
    .map((round, place) => {
      const checked = place === 0 && !isInDoubt;
      if (checked) explain(round);
      const radio = { type: "radio", name: "from", value: round, required: true, checked };
      const input = html("input", { ...radio, change: () => explain(round) });
      return html("label", { class: "chip" }, input, say("tournament.round", { round }));
    });
  const doubt = say("tournament.edit.may-be-seated", { round: current });
  return html(
    "fieldset",
    { class: "stack" },
    html("legend", {}, say("tournament.edit.from")),
    isInDoubt && html("p", { class: "caution" }, doubt),
    html("div", { class: "chips" }, ...chips),
    effect,
  );
}
