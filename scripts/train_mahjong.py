"""Train the nets with which `master` reads a mahjong table: `python -m scripts.train_mahjong`.

Four `regular` play. At some of their discards, the signs that the discarder could see are kept,
with what the other seats really held, went on to discard, and would have won on or claimed.
"""

import argparse
import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple, cast

import numpy as np

import chaguan
from chaguan.core.kernels import Floats
from chaguan.games.mahjong.bots.reading import WEIGHTS, Net, even_shares
from chaguan.games.mahjong.bots.signs import others_of, signs
from chaguan.games.mahjong.rules import wins
from chaguan.games.mahjong.rules.actions import claim_actions
from chaguan.games.mahjong.rules.distance import count_kinds, kinds_wanted, shanten_of
from chaguan.games.mahjong.rules.options import SCALES, SEATS
from chaguan.games.mahjong.rules.state import MahjongState
from chaguan.games.mahjong.rules.tiles import KINDS, in_order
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

    signs: Floats
    even_shares: Floats
    truths: Floats


def examples_from(game: chaguan.Game, seed: int) -> Iterator[Examples]:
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
        unseen = 4 - np.array(count_kinds(tile for tile in view.tiles_seen() if tile in KINDS))
        shares, truths = even_shares(view, unseen), []
        for place, seat in enumerate(others_of(view)):
            thrown = [tile for then, tile in discards[moment:] if then.turn == seat][:TURNS_AHEAD]
            shares[place, 1] *= len(thrown)
            pays = np.array(_pays(state, seat))
            counts = count_kinds(state.hands[seat]), count_kinds(thrown)
            truths.append(np.array([*counts, pays > 0, pays, _claims(state, seat)]))
        # A claim can lead a seat to throw a tile of which none was unseen.
        true = np.where(shares > 0, truths, 0)
        columns = (signs(view, unseen), shares, true)
        yield Examples(*(np.concatenate(each, axis=1).T.astype(np.float32) for each in columns))


def _pays(state: MahjongState, seat: int) -> list[float]:
    """By kind, what the seat's win on a discard would pay, beside the smallest win."""
    hand, rules = state.hands[seat], state.rules
    pays = [0.0] * len(KINDS)
    for kind, tile in enumerate(KINDS if shanten_of(count_kinds(hand)) == 0 else ()):
        win = wins.judge(state, seat, in_order((*hand, tile)), tile, state.turn)
        if win and win.faan is None:
            pays[kind] = 1.0
        elif win and win.faan and win.faan >= rules.min_faan:
            shares = SCALES[rules.scale]
            pays[kind] = shares[min(win.faan, rules.limit)] / shares[rules.min_faan]
    return pays


def _claims(state: MahjongState, seat: int) -> list[bool]:
    """By kind, whether the seat could lay it down in a group, and wants it."""
    hand, is_next = state.hands[seat], seat == (state.turn + 1) % SEATS
    claims = [False] * len(KINDS)
    for kind in kinds_wanted(count_kinds(hand), len(hand) // 3):
        answers = claim_actions(
            state.rules, hand, KINDS[kind], is_next=is_next, wall_is_empty=False
        )
        claims[kind] = len(answers) > 1
    return claims


def slopes(net: Net, batch: Examples) -> Net:
    """Of the Poisson deviance of all five figures."""
    hidden = np.maximum(batch.signs @ net.first.T + net.first_bias, 0)
    means = np.exp(np.minimum(hidden @ net.last.T + net.last_bias, 3)) * batch.even_shares
    errors = (means - batch.truths) * MATTERS
    hidden_errors = errors @ net.last * (hidden > 0)
    return Net(
        *(hidden_errors.T @ batch.signs, hidden_errors.sum(axis=0)),
        *(errors.T @ hidden, errors.sum(axis=0)),
    )


def train(rules: str) -> str:
    game, luck = chaguan.load("mahjong", rules=rules), np.random.default_rng(0)
    moments = [each for seed in range(DEALS[rules]) for each in examples_from(game, seed)]
    data = Examples(*map(np.concatenate, zip(*moments, strict=True)))
    net = Net(
        luck.normal(0, 0.15, (HIDDEN, data.signs.shape[1])).astype(np.float32),
        np.zeros(HIDDEN, np.float32),
        luck.normal(0, 0.02, (len(MATTERS), HIDDEN)).astype(np.float32),
        np.array([0, 0, -4, -4, -3], np.float32),
    )
    adam = Adam(net)
    for rate in np.linspace(FIRST_RATE, 0, STEPS):
        rows = luck.integers(len(data.signs), size=BATCH)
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
