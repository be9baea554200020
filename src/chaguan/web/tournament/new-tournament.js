// The form for a new tournament. Nothing is made until its list has been read and shown.

import { fetchJson, randomKey } from "../api/http.js";
import { playersField, playersIn, takeDrops } from "../club/files.js";
import { panel } from "../club/frame.js";
import { gameFields } from "../club/game-fields.js";
import { pathTo } from "../club/keys.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { aboutRounds, MAX_PLAYERS, onSending, titleAndRounds } from "./forms.js";
import { SEATING_MS } from "./organiser.js";

const USUAL_ROUNDS = 4;

/** @param {ReturnType<typeof import("../club/frame.js").frame>} page */
export async function showForm({ main, retitle }) {
  retitle(say("tournament.new.title"));
  let count = 0;
  let seats = 0;
  const outlook = html("p", { class: "outlook", role: "status" });
  const foretell = () => outlook.replaceChildren(...forecast(count, seats));
  const list = playersField({
    onShown: (preview) => {
      count = playersIn(preview).length;
      problem.replaceChildren();
      foretell();
    },
  });
  const game = await gameFields({
    onChange: (choice) => {
      seats = choice.seats;
      foretell();
    },
  });
  const head = titleAndRounds({ title: "", rounds: USUAL_ROUNDS, fewest: 1 }, aboutRounds());
  const start = html("button", { class: "button primary" }, say("tournament.new.start"));
  const form = html("form", { class: "new-tournament" });
  const keyFor = keysByRequest();
  list.holdBack(form);
  takeDrops(document.documentElement, (file) => list.take(file));

  const problem = onSending(form, start, async () => {
    const players = list.confirmed();
    if (!canSeat(players.length, seats)) throw new Error(whatIsNeeded(seats));
    const { game: name, options } = game.chosen();
    const body = { game: name, options, players, ...head.read() };
    outlook.replaceChildren(say("tournament.new.working"));
    const request = { body, key: keyFor(body), patience: SEATING_MS };
    const { id, token } = await fetchJson("/club/tournaments", request).finally(foretell);
    location.assign(pathTo("tournament", id, token));
  });
  const length = html("p", { class: "aside" }, say("tournament.new.what-about"));
  form.append(
    panel(say("tournament.new.what"), length, game.element),
    panel(say("tournament.new.who"), ...head.fields, list.element, outlook, problem, start),
  );
  main.append(form);
}

/** The same form sent again makes no second tournament, and a mended one is a new request. */
function keysByRequest() {
  const keys = new Map();
  return (/** @type {object} */ body) => {
    const request = JSON.stringify(body);
    if (!keys.has(request)) keys.set(request, randomKey());
    return keys.get(request);
  };
}

/** @param {number} players @param {number} seats */
function canSeat(players, seats) {
  return seats <= players && players <= MAX_PLAYERS;
}

/** @param {number} seats */
function whatIsNeeded(seats) {
  return say("tournament.new.too-few", { seats, limit: MAX_PLAYERS });
}

/** @param {number} players @param {number} seats */
function forecast(players, seats) {
  if (players === 0) return [];
  if (!canSeat(players, seats)) return [whatIsNeeded(seats)];
  const tables = say("tournament.new.tables", { count: Math.floor(players / seats), seats });
  const count = players % seats;
  return count ? [tables, " ", say("tournament.new.byes", { count })] : [tables];
}
