// The replay's page: it fetches a record's deal, and its review, for the place that is asked for.

import { sayFailure } from "../api/http.js";
import { isOutOfReach } from "../api/items.js";
import { loadCoach, loadTable } from "../game-client/load.js";
import { currentAddress } from "../host.js";
import { loadOrReload } from "../loader/lazy.js";
import { navigateOnce, openRetry } from "../play/open-table.js";
import { backToRoom, pathFromRoom, wayToRoom } from "../room/links.js";
import { loadSeat, markMissing, preference } from "../storage.js";
import { downloadButton } from "../table/score.js";
import { prepareSound } from "../table/sounds.js";
import { html } from "../ui/dom.js";
import { announcements, showError } from "../ui/overlays.js";
import { say } from "../words.js";
import { readPlace, writePlaceNow } from "./address.js";
import { FileOpener, updateFile } from "./files.js";
import { Heading } from "./heading.js";
import { Replay } from "./replay.js";
import { MatchReview } from "./reviews.js";
import { RecordSource, Timeline } from "./source.js";

/** @import { DealReview } from "./reviews.js" */
/** @import { PastMatch, Place } from "./types.js" */

const id = currentAddress().pathname.split("/")[2]?.toLowerCase();
const source = new RecordSource(id ?? "");
const ownSeat = loadSeat(source.id);
const heading = new Heading();
const placeholder = html("div", { class: "placeholder" }, html("p", {}, say("review.opening")));
const main = html("main", {}, placeholder, announcements);

/** @type {PastMatch} */
let match;
/** @type {Replay | undefined} */
let replay;
/** @type {MatchReview | undefined} The review of the seat on show. */
let review;
/** @type {Place} The latest place asked for. An answer about any other is ignored. */
let wanted;
/** Draws the heading for the place on show, which also undoes a choice that failed. */
let showHeading = () => {};

async function begin() {
  /** @type {PastMatch} */
  const stored = await source.ask("/deals");
  const { game, options, players, results } = stored;
  const summary = { game, options, players, deals: results.length };
  if (source.isFile) await updateFile(source.id, { summary });
  const firstPerson = players.findIndex(({ kind }) => kind === "human");
  const seat = ownSeat?.seat ?? stored.room?.own_seat ?? Math.max(firstPerson, 0);
  match = withNames(stored, ownSeat ? seat : undefined);
  const deal = source.isFile ? 1 : match.results.length;
  wanted = readPlace(match, { deal, seat, handsOpen: false, movesMade: 0 });

  const [table, coach, timeline] = await Promise.all([
    loadOrReload(loadTable(match.game)),
    loadOrReload(loadCoach(match.game)),
    fetchTimeline(wanted),
  ]);
  const opened = { timeline, matchReview: reviewFor(wanted), place: wanted };
  const name = ownSeat ? stored.players[seat].name : null;
  const page = { links: exitLinks(), move, tryAgain: tryAgain.bind(null, name) };
  replay = new Replay({ ...table, ...coach }, opened, page);
  placeholder.replaceWith(replay.table.stage);
  document.body.append(replay.comment, replay.bar, replay.side);
  document.body.classList.add("open");
  show(timeline, wanted);
}

/**
 * Give every player a name, or the table would call whichever seat is on show "You".
 * @param {PastMatch} stored @param {number | undefined} you @returns {PastMatch}
 */
function withNames(stored, you) {
  const players = stored.players.map(({ kind, name }, seat) => {
    if (kind === "bot") return { kind: "human", name: say(`bot-name.${seat}`) };
    const unnamed = seat === you ? say("page.you") : say("player", { number: seat + 1 });
    return { kind, name: name ?? unnamed };
  });
  return { ...stored, players };
}

/** @param {Place} place */
async function fetchTimeline(place) {
  const { deal, seat, handsOpen } = place;
  const { steps } = await source.ask(`/deals/${deal}/steps?seat=${seat}&hands_open=${handsOpen}`);
  return new Timeline(match, place, steps);
}

/** Return the seat's review, with this deal put first. @param {Place} place */
function reviewFor({ deal, seat }) {
  if (review?.seat !== seat) {
    review?.stop();
    review = new MatchReview(source, match.results.length, seat, showProgress);
  }
  review.show(deal);
  return review;
}

/** @param {DealReview} changed */
function showProgress(changed) {
  if (review) heading.nameDeals(match, review);
  replay?.showProgress(changed);
}

/** @param {Timeline} timeline @param {Place} place */
function show(timeline, place) {
  const matchReview = reviewFor(place);
  showHeading = () => {
    heading.show(timeline, place, { move, openMoves: () => replay?.openMoves() });
    heading.nameDeals(match, matchReview);
  };
  showHeading();
  replay?.open({ timeline, matchReview, place });
}

/** Go to another deal, seat or view of the hands. @param {Partial<Place>} change */
async function move(change) {
  const place = { ...wanted, ...change };
  wanted = place;
  try {
    const timeline = await fetchTimeline(place);
    if (wanted === place) show(timeline, place);
  } catch (error) {
    if (wanted !== place || !replay) return;
    wanted = replay.place;
    showHeading();
    showError(error);
  }
}

/** Open a table to replay from here. @param {string | null} name @param {Place} place */
function tryAgain(name, place) {
  writePlaceNow(place);
  const { deal, seat, movesMade } = place;
  /** @param {string} key */
  const open = (key) =>
    source.ask(`/deals/${deal}/tables`, { body: { seat, moves_made: movesMade, name }, key });
  navigateOnce(() => openRetry(open, match.game, deal));
}

function exitLinks() {
  const { room } = match;
  if (source.isFile) return [];
  const save = downloadButton({ id: source.id, room });
  const toRoom = room && backToRoom(room);
  if (toRoom && (!ownSeat || ownSeat.over)) return [save, toRoom];
  const href = pathFromRoom(room?.id, `/t/${source.id}`);
  const back = html("a", { class: "button", href }, say("review.to-table"));
  return ownSeat ? [save, back] : [save];
}

/** Say why the record did not open. @param {unknown} error */
function showFailure(error) {
  const way = wayToRoom(error);
  if (isOutOfReach(error)) markMissing(source.id);
  offerFilePicker(sayFailure(error));
  if (way) placeholder.lastChild?.before(html("a", { class: "button", href: way.href }, way.text));
}

/** @param {string} words */
function offerFilePicker(words) {
  const opener = new FileOpener();
  opener.button.classList.add("primary");
  const home = html("a", { class: "button", href: "/" }, say("page.home"));
  const message = html("p", { role: "alert" }, words);
  placeholder.replaceChildren(message, opener.button, opener.news, home);
}

document.body.append(heading.element, main);
document.body.classList.toggle("labelled", preference("labels"));
prepareSound();

if (id) begin().catch(showFailure);
else offerFilePicker(say("review.choose-a-file"));
