"""Train the nets with which `master` forecasts the others: `python -m scripts.train_mahjong`.

Four `regular` play. At some of their discards, the features that the discarder could see are kept,
with what the other seats really held, went on to discard, and would have won on or claimed.
"""

import argparse
import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

import chaguan
from chaguan.core.kernels import Floats
from chaguan.games.mahjong.bots.opponents import WEIGHTS, Net, even_shares, features, others_of
from chaguan.games.mahjong.hands.shanten import kinds_wanted, shanten_of
from chaguan.games.mahjong.hands.tiles import KINDS, SEATS, count_kinds
from chaguan.games.mahjong.rules.state import MahjongState
from chaguan.games.mahjong.rules.view import MahjongView
from scripts.adam import Adam

DEALS = {"simple": 3000, "hong-kong": 1000}
ONE_DISCARD_IN = 5
TURNS_AHEAD = 3
HIDDEN, BATCH, STEPS, FIRST_RATE = 48, 1024, 20_000, 3e-3
# A large win is rare, and would otherwise pull the whole net about.
MATTERS = np.array([1.0, 1.0, 2.0, 0.2, 1.0], np.float32)


class Examples(NamedTuple):
    """A row for each seat and kind."""

    features: Floats
    even_shares: Floats
    truths: Floats


def examples_from(game: chaguan.Game, seed: int) -> Iterator[Examples]:
    """Play one deal, and yield the examples from some of its discards."""
    state, bot = cast(MahjongState, game.deal(seed)), chaguan.bot("regular", seed)
    discards: list[tuple[MahjongState, str]] = []
    while not state.is_over:
        action = bot.choose(state.view(state.to_act[0]))
        if action.verb == "discard":
            discards.append((state, action.tiles[0]))
        state = state.play(state.to_act[0], action)

    for moment in range(seed % ONE_DISCARD_IN, len(discards), ONE_DISCARD_IN):
        state = discards[moment][0]
        view = cast(MahjongView, state.view(state.turn))
        unseen = np.array(count_kinds(view.unseen().elements()))
        shares, truths = even_shares(view, unseen), []
        for place, seat in enumerate(others_of(view)):
            thrown = [tile for then, tile in discards[moment:] if then.turn == seat][:TURNS_AHEAD]
            shares[place, 1] *= len(thrown)
            pays = np.array(_pays(state, seat))
            counts = count_kinds(state.hands[seat]), count_kinds(thrown)
            truths.append(np.array([*counts, pays > 0, pays, _claims(state, seat)]))
        # A claim can lead a seat to throw a tile of which none was unseen.
        true = np.where(shares > 0, truths, 0)
        columns = (features(view, unseen), shares, true)
        yield Examples(*(np.concatenate(each, axis=1).T.astype(np.float32) for each in columns))


def _pays(state: MahjongState, seat: int) -> list[float]:
    """Return, by kind, what the seat's win on a discard would pay, beside the smallest win."""
    hand, rules = state.hands[seat], state.rules
    pays = [0.0] * len(KINDS)
    for kind, tile in enumerate(KINDS if shanten_of(count_kinds(hand)) == 0 else ()):
        win = state.win_with(seat, (*hand, tile), tile, state.turn)
        if win and not rules.why_barred(win):
            smallest = replace(win, faan=rules.min_faan)
            paid, least = (sum(each.amount for each in rules.payments(w)) for w in (win, smallest))
            pays[kind] = paid / least
    return pays


def _claims(state: MahjongState, seat: int) -> list[bool]:
    """Return, by kind, whether the seat could lay it down in a group, and wants it."""
    hand, is_next = state.hands[seat], seat == (state.turn + 1) % SEATS
    claims = [False] * len(KINDS)
    for kind in kinds_wanted(count_kinds(hand), len(hand) // 3):
        answers = state.rules.claim_actions(hand, KINDS[kind], is_next=is_next, wall_is_empty=False)
        claims[kind] = len(answers) > 1
    return claims


def slopes(net: Net, batch: Examples) -> Net:
    """Return the gradient of the Poisson deviance of all five figures."""
    hidden = np.maximum(batch.features @ net.first.T + net.first_bias, 0)
    means = np.exp(np.minimum(hidden @ net.last.T + net.last_bias, 3)) * batch.even_shares
    errors = (means - batch.truths) * MATTERS
    hidden_errors = errors @ net.last * (hidden > 0)
    return Net(
        *(hidden_errors.T @ batch.features, hidden_errors.sum(axis=0)),
        *(errors.T @ hidden, errors.sum(axis=0)),
    )


def train(rules: str) -> str:
    """Train and save one rule set's net, and return a line of report."""
    game, rng = chaguan.load("mahjong", rules=rules), np.random.default_rng(0)
    moments = [each for seed in range(DEALS[rules]) for each in examples_from(game, seed)]
    data = Examples(*map(np.concatenate, zip(*moments, strict=True)))
    net = Net(
        rng.normal(0, 0.15, (HIDDEN, data.features.shape[1])).astype(np.float32),
        np.zeros(HIDDEN, np.float32),
        rng.normal(0, 0.02, (len(MATTERS), HIDDEN)).astype(np.float32),
        np.array([0, 0, -4, -4, -3], np.float32),
    )
    adam = Adam(net)
    for rate in np.linspace(FIRST_RATE, 0, STEPS):
        rows = rng.integers(len(data.features), size=BATCH)
        adam.descend(slopes(net, Examples(*(each[rows] for each in data))), rate)
    WEIGHTS.mkdir(exist_ok=True)
    np.savez_compressed(WEIGHTS / f"{rules}.npz", *(layer.astype(np.float16) for layer in net))
    return f"{rules}: {len(moments):,} discards"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2, help="how many train at once")
    # The matrices are too small to share out, so each worker starts afresh with one thread.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(parser.parse_args().workers, context) as pool:
        print(*pool.map(train, DEALS), sep="\n")


if __name__ == "__main__":
    main()
