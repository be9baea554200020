// The form for a new tournament. Nothing is made until its list has been read and shown.

import { fetchJson } from "../api/http.js";
import { acceptDrops, playersField, playersIn } from "../club/files/file-field.js";
import { handleSubmit, idempotencyKeys } from "../club/forms.js";
import { gameFields } from "../club/game-fields.js";
import { panel } from "../club/layout.js";
import { memberChecklist, sayGuests } from "../club/member-chips.js";
import { pathTo } from "../club/visited.js";
import { goTo } from "../host.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { SEATING_MS } from "./live-tournament.js";
import { MAX_ROUNDS, titleAndRounds } from "./widgets.js";

/** @import { ClubPage } from "../club/layout.js" */
/** @import { InRoom } from "../club/room-forms.js" */

const USUAL_ROUNDS = 4;
/** The server checks this limit too. */
const MAX_PLAYERS = 400;

/** @param {ClubPage} page @param {InRoom} [inRoom] */
export async function showForm({ main, retitle }, inRoom) {
  retitle(say("tournament.new.title"));
  /** @type {string[]} */
  let listed = [];
  let seats = 0;
  const members = inRoom && memberChecklist(inRoom.room);
  /** @param {string[]} names */
  const withMembers = (names) => members?.withTyped(names) ?? names;
  const forecastLine = html("p", { class: "forecast", role: "status" });
  const guests = html("p", { class: "caution guest-note" });
  const showForecast = () => {
    forecastLine.replaceChildren(...forecast(withMembers(listed).length, seats));
    guests.textContent = inRoom ? sayGuests(inRoom.room, listed) : "";
  };
  members?.element.addEventListener("input", showForecast);
  const list = playersField({
    ...(inRoom && { label: say("club.members.others"), lines: 2 }),
    onShown: (preview) => {
      listed = playersIn(preview);
      problem.replaceChildren();
      showForecast();
    },
  });
  const game = await gameFields({
    ...inRoom?.rules,
    onChange: (choice) => {
      seats = choice.seats;
      showForecast();
    },
  });
  const about = say("tournament.new.rounds-about", { limit: MAX_ROUNDS });
  const setup = titleAndRounds({ title: "", rounds: USUAL_ROUNDS, fewest: 1 }, about);
  const start = html("button", { class: "button primary" }, say("tournament.new.start"));
  const form = html("form", { class: "new-tournament stack" });
  const keyFor = idempotencyKeys();
  /** @type {InRoom["open"]} */
  const openAlone = async (body, patience) => {
    const request = { body, key: keyFor(body), patience };
    const { id, token } = await fetchJson("/club/tournaments", request);
    goTo(pathTo("tournament", id, token));
  };
  list.delaySubmit(form);
  acceptDrops(document.documentElement, (file) => list.setFile(file));

  const problem = handleSubmit(form, start, async () => {
    const players = withMembers(list.confirmed());
    if (whyNot(players.length, seats)) throw new Error(whyNot(players.length, seats));
    const { game: name, options } = game.chosen();
    const body = { game: name, options, players, ...setup.read() };
    forecastLine.replaceChildren(say("tournament.new.working"));
    await (inRoom?.open ?? openAlone)(body, SEATING_MS).finally(showForecast);
  });
  const length = html("p", { class: "aside" }, say("tournament.new.what-about"));
  const who = [members?.element, list.element, inRoom && guests];
  form.append(
    panel(say("tournament.new.what"), length, game.element),
    panel(say("tournament.new.who"), ...setup.fields, ...who, forecastLine, problem, start),
  );
  main.append(form);
}

/** Say why they cannot be seated, or "". @param {number} players @param {number} seats */
function whyNot(players, seats) {
  const canSeat = seats <= players && players <= MAX_PLAYERS;
  return canSeat ? "" : say("tournament.new.too-few", { seats, limit: MAX_PLAYERS });
}

/** Say how many tables and byes there will be. @param {number} players @param {number} seats */
function forecast(players, seats) {
  if (players === 0) return [];
  if (whyNot(players, seats)) return [whyNot(players, seats)];
  const tables = say("tournament.new.tables", { count: Math.floor(players / seats), seats });
  const count = players % seats;
  return count ? [tables, " ", say("tournament.new.byes", { count })] : [tables];
}
