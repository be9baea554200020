import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../src/chaguan/web/api/http.js";
import { scoreFor } from "../../src/chaguan/web/review/format.js";
import { cardOfFile, cardOfSeat } from "../../src/chaguan/web/review/match-cards.js";
import { MatchReview } from "../../src/chaguan/web/review/reviews.js";

const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A finished review with one mistake for each loss, after a large loss that is within its noise. */
function judged(...losses) {
  const mistakes = losses.map((loss, place) => ({ move: place + 2, loss, is_mistake: true }));
  const costliest = [...mistakes].sort((one, other) => other.loss - one.loss).slice(0, 3);
  const notes = [{ move: 1, loss: 99, is_mistake: false }, ...mistakes];
  return { total: notes.length, notes, marked: costliest.map(({ move }) => move).sort() };
}

/** Each answer is a deal's progress, or the code of its refusal. */
function reviewing(t, answers) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const asked = [];
  const ask = async (path) => {
    const deal = Number(path.split("/")[2]);
    asked.push(deal);
    const answer = answers[deal - 1];
    if (typeof answer === "string") throw new Refusal({ code: answer });
    return answer;
  };
  const rest = async () => {
    await settled();
    t.mock.timers.tick(500);
    await settled();
  };
  return { review: new MatchReview({ ask }, answers.length, 0, () => {}), asked, rest };
}

test("every mistake is counted, and the costliest three are ranked by their cost", async (t) => {
  const { review } = reviewing(t, [judged(1, 5, 2, 9, 3)]);
  const deal = review.show(1);
  await settled();
  assert.equal(deal.mistakes.length, 5);
  const ranks = deal.notesOn({ stepAfter: (moves) => moves }).map(({ rank }) => rank);
  assert.deepEqual(ranks, [undefined, undefined, 2, undefined, 1, 3]);
});

test("the deal on show is judged first, and the worst is known only after the last", async (t) => {
  const { review, asked, rest } = reviewing(t, [judged(2, 7), judged(), judged(3)]);
  review.show(3);
  await settled();
  assert.deepEqual(asked, [3]);
  await rest();
  assert.equal(review.worst, undefined);
  await rest();
  assert.deepEqual(asked, [3, 1, 2]);
  assert.deepEqual(review.worst, { deal: 1, move: 3, loss: 7 });
});

test("a long match is judged whole only when that is asked for", async (t) => {
  const { review, asked, rest } = reviewing(t, Array(41).fill(judged(1)));
  review.show(41);
  await rest();
  assert.deepEqual(asked, [41]);
  await review.hurry();
  assert.equal(asked.length, 41);
});

test("a deal that is too long is passed over, and a lost line is taken up again", async (t) => {
  const answers = ["review.too-many-moves", "page.unreachable", judged(4)];
  const { review, asked } = reviewing(t, answers);
  await review.hurry();
  assert.deepEqual(asked, [1, 2]);
  assert.equal(review.worst, undefined);
  answers[1] = judged(6);
  await review.resume();
  assert.deepEqual(asked, [1, 2, 2, 3]);
  assert.equal(review.worst.deal, 2);
});

test("a server with no coach is asked once", async (t) => {
  const { review, asked, rest } = reviewing(t, ["needs-numba", "needs-numba"]);
  review.show(1);
  await rest();
  assert.equal(review.show(2).failure.code, "needs-numba");
  await rest();
  assert.deepEqual(asked, [1]);
});

test("the review of a seat that was left asks no more", async (t) => {
  const { review, asked, rest } = reviewing(t, [judged(), judged()]);
  review.show(1);
  review.stop();
  await rest();
  assert.deepEqual(asked, [1]);
});

test("a score is a gain or a loss where players pay, and both sides' tokens elsewhere", () => {
  assert.equal(scoreFor([-9, 8, -7, 8], 0), "−9");
  assert.equal(scoreFor([1, -1], 0), "+1");
  assert.equal(scoreFor([0, 2], 0), "0–2");
  assert.equal(scoreFor([3, 1], 1), "1–3");
});

test("a past match's card has the score that decides it, also from an older seat", () => {
  const score = (unit, past_scores, totals) => {
    const match = { unit, past_scores, wins: [0, 1], winners: [], is_over: false };
    const lastSeen = { options: {}, match, totals };
    return cardOfSeat({ game: "shuanglu", seat: 0, lastSeen }).lines[0].split(" · ").at(-1);
  };
  assert.equal(score("wins", [[0, 2]], [0, 2]), "0–1");
  assert.equal(score("tokens", [[0, 2]], [0, 5]), "0–5");
  assert.equal(score("tokens", [[0, 2]]), "0–2");
  assert.equal(score("deals", [[-2, 2]], [198, 202]), "−2");
});

test("a card says who played, and that a deal was a second try", () => {
  const match = { unit: "deals", past_scores: [[1, -1]], wins: [1, 0], winners: [] };
  const players = [{ kind: "human" }, { kind: "human", name: "Mei" }];
  const seat = { game: "mahjong", seat: 0, players, retried: 1, lastSeen: { options: {}, match } };
  assert.equal(cardOfSeat(seat).lines[1], "past.retried · other-players.people");
});

test("a file that an earlier release kept is listed by its name", () => {
  const { title, lines } = cardOfFile({ id: "file-1", name: "tea.json", opened: 1 });
  assert.deepEqual([title, lines], ["past.record", ["past.from-file"]]);
});
