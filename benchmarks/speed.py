"""Speed beside the fastest peers, on one core: `python -m benchmarks.speed [--plot FILE]`.

A machine's speed drifts, so ours and the peer take turns, in short slices of CPU time.
It needs `peers.txt`.
"""

import argparse
import itertools
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyspiel
import riichienv
from mahjong.shanten import Shanten

import chaguan
from chaguan.arena import random_playouts
from chaguan.games import mahjong
from chaguan.games.mahjong.hands.tiles import KINDS, count_kinds, write_tiles

SLICES, SLICE_SECONDS = 40, 0.05
HANDS_AT_ONCE = 200
PING = chaguan.load("shuanglu")

Work = Callable[[], int]
"""Does a little, and says how many deals or hands that was."""

_luck = random.Random(1)
_seeds = itertools.count()


class Race(NamedTuple):
    call: str
    peer: str
    target: float
    ours: Work
    theirs: Work


def rates(*works: Work) -> list[float]:
    """For each, how many it does in a second of CPU time."""
    done, spent = Counter[Work](), dict.fromkeys(works, 0.0)
    for work in works:
        work()
    for work in works * SLICES:
        began = time.process_time()
        while (took := time.process_time() - began) < SLICE_SECONDS:
            done[work] += work()
        spent[work] += took
    return [done[work] / spent[work] for work in works]


def playouts_of(game: chaguan.Game) -> Work:
    return lambda: len(random_playouts(game, deals=500, seed=next(_seeds)).lengths)


def plain_ping() -> int:
    state = PING.deal(next(_seeds))
    while not state.is_over:
        seat = state.to_act[0]
        state = state.play(seat, _luck.choice(state.legal_actions(seat)))
    return 1


def backgammon(*, in_python: bool) -> Work:
    game = pyspiel.load_game("backgammon")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def loop_in_cpp() -> int:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, next(_seeds))
        return 1

    def loop_in_python() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            # Its throws are equally likely, so the quicker unweighted choice is fair.
            if state.is_chance_node():
                state.apply_action(_luck.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(_luck.choice(state.legal_actions()))
        return 1

    return loop_in_python if in_python else loop_in_cpp


def riichi_deals() -> Work:
    table = riichienv.RiichiEnv(game_mode="4p-red-single", skip_mjai_logging=True, seed=1)

    def deal() -> int:
        asked = table.reset()
        while not table.done():
            choices = {seat: _luck.choice(seen.legal_actions()) for seat, seen in asked.items()}
            asked = table.step(choices)
        return 1

    return deal


def each_once(function: Callable[..., object], hands: list[object]) -> Work:
    """It raises once the hands run out, since none may be seen twice."""
    starts = iter(range(0, len(hands), HANDS_AT_ONCE))

    def work() -> int:
        start = next(starts)
        for hand in hands[start : start + HANDS_AT_ONCE]:
            function(hand)
        return HANDS_AT_ONCE

    return work


def shanten_races() -> list[Race]:
    """Each peer is handed its own form of a hand, ready made."""
    sets = np.tile(np.arange(136, dtype=np.uint8), (2_000_000, 1))
    tiles = np.sort(np.random.default_rng(1).permuted(sets, axis=1)[:, :14])
    named = [[KINDS[tile // 4] for tile in hand] for hand in tiles.tolist()]
    texts = list(dict.fromkeys(map(write_tiles, named)))
    counts = [count_kinds(hand) for hand in named[:200_000]]
    array, numbered = np.array(counts), tiles[:10_000].tolist()

    def riichi_hands() -> int:
        return len(list(map(riichienv.calculate_shanten, numbered)))

    return [
        Race(
            "`shanten_many`",
            "`riichienv.calculate_shanten`",
            5,
            lambda: len(mahjong.shanten_many(array)),
            riichi_hands,
        ),
        Race(
            "`shanten(text)`",
            "the `mahjong` package",
            10,
            each_once(mahjong.shanten, [*texts]),
            each_once(Shanten.calculate_shanten_for_regular_hand, [*counts]),
        ),
    ]


def races() -> list[Race]:
    ping, simple = playouts_of(PING), playouts_of(chaguan.load("mahjong"))
    return [
        Race(
            "`random_playouts`, `ping`", "OpenSpiel in C++", 15, ping, backgammon(in_python=False)
        ),
        Race("`random_playouts`, `simple`", "`riichienv`", 100, simple, riichi_deals()),
        *shanten_races(),
        Race(
            "`State`, `ping`", "OpenSpiel in Python", 1 / 3, plain_ping, backgammon(in_python=True)
        ),
    ]


def plot(ratios: dict[Race, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.4), layout="constrained")
    axes = figure.subplots()
    names = [f"{race.call}\nagainst {race.peer}".replace("`", "") for race in ratios]
    bars = axes.barh(names, list(ratios.values()), color="#3f7d6b", height=0.6)
    axes.bar_label(bars, [f"{ratio:.3g}×" for ratio in ratios.values()], padding=8)
    targets = [race.target for race in ratios]
    axes.scatter(targets, names, marker="|", s=500, color="#b3362b", label="target", zorder=3)
    axes.axvline(1, color="#555555", linewidth=1, linestyle=":", label="the peer")
    axes.set(
        xscale="log", xlim=(0.1, 1000), xlabel="Speed on one core, as a multiple of the peer's"
    )
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False, markerscale=0.5)
    figure.savefig(path, dpi=110, metadata={"Software": None})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, help="draw the ratios in this PNG file")
    arguments = parser.parse_args()
    print("| Call | Peer | Ours, a second | Theirs | Ratio | Target |\n|---|---|---|---|---|---|")
    ratios = {}
    for race in races():
        ours, theirs = rates(race.ours, race.theirs)
        ratios[race] = ours / theirs
        figures = f"{ours:,.0f} | {theirs:,.0f} | {ours / theirs:.3g} | {race.target:.3g}"
        print(f"| {race.call} | {race.peer} | {figures} |", flush=True)
    if arguments.plot:
        plot(ratios, arguments.plot)
    return 0 if all(ratio >= race.target for race, ratio in ratios.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
