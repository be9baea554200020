// The club's forms for a room, at /club?room=ID[&rules=N][&new=sheet|tournament].
// Without `rules`, they start from the room's usual ones.

import { Refusal } from "../api/http.js";
import { callRoom, fetchRoom } from "../api/rooms.js";
import { goTo } from "../host.js";
import { loadOrReload } from "../loader/lazy.js";
import { roomSetupFields } from "../sheet/room-setup-fields.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { handleSubmit, idempotencyKeys } from "./forms.js";
import { panel } from "./layout.js";
import { rememberPlayers } from "./member-chips.js";
import { ownPathTo } from "./visited.js";

/** @import { Preset, Room } from "../room/types.js" */
/** @import { ClubPage } from "./layout.js" */
/** @import { Kind } from "./visited.js" */

/** @typedef {{game: string, options: Record<string, any>, players: string[]}} NewItem */
/**
 * @typedef {object} InRoom What a form is given in a room.
 * @property {Room} room
 * @property {{game?: string, options?: Record<string, any>}} rules To fill in.
 * @property {(body: NewItem, patience?: number) => Promise<void>} open Opens it, and goes there.
 */

/** @param {ClubPage} page @param {URLSearchParams} query */
export async function showRoomForm(page, query) {
  const room = await fetchRoom(encodeURIComponent(query.get("room") ?? ""));
  if (room.me === null) throw new Refusal({ code: "room.watching-only" });
  const chosen = room.presets.find(({ id }) => String(id) === query.get("rules"));
  const preset = chosen ?? room.presets[0];
  const kind = query.get("new") === "tournament" ? "tournament" : "sheet";
  const rules = { game: preset?.table.game, options: preset?.table.options };
  const inRoom = { room, rules, open: opener(kind, room, preset) };
  document.body.classList.remove("front-page");
  if (kind === "sheet") {
    await showSheetForm(page, inRoom, chosen !== undefined);
  } else {
    const { showForm } = await loadOrReload(import("../tournament/new-tournament.js"));
    await showForm(page, inRoom);
  }
  page.leadBackTo(room);
  page.retitle(say(kind === "sheet" ? "club.new-sheet" : "tournament.new.title"), chosen?.name);
}

/** @param {Kind} kind @param {Room} room @param {Preset | undefined} preset @returns {InRoom["open"]} */
function opener(kind, room, preset) {
  let keyFor = idempotencyKeys();
  // After the back button, submitting must make a new one, so it needs a new key.
  addEventListener("pageshow", () => {
    keyFor = idempotencyKeys();
  });
  return async (fields, patience) => {
    const { game, options } = preset?.table ?? {};
    const isPreset = fields.game === game && fields.options.rules === options?.rules;
    const body = { ...fields, rules: isPreset ? preset?.id : undefined };
    const request = { body, key: keyFor(body), patience };
    const { id } = await callRoom(room.id, `/${kind}s`, request);
    rememberPlayers(room, fields.players);
    goTo(ownPathTo(kind, id, room));
  };
}

/** @param {ClubPage} page @param {InRoom} inRoom @param {boolean} areRulesChosen */
async function showSheetForm({ main }, { room, rules, open }, areRulesChosen) {
  const { element, read } = await roomSetupFields(room, rules, { areRulesChosen });
  const start = html("button", { class: "button primary" }, say("club.start"));
  const form = html("form", { class: "stack" });
  const problem = handleSubmit(form, start, () => open(read()));
  form.append(element, problem, start);
  const card = panel(undefined, form);
  card.classList.add("new-sheet", "in-room");
  main.append(card);
}
