"""Fit the figures in mahjong's `coach/evaluation.py`: `python -m scripts.fit_mahjong_values`.

Four `master` play, some of whom slip now and then, so that spoiled hands are seen too. Each
choice's value is then fitted to what came of it, by least-squares temporal differences: the value
of the seat's next choice, and in the end its returns, with what any later slip lost given back.
"""

import argparse
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

import chaguan
from chaguan.core.action import WIN, Action
from chaguan.core.kernels import Doubles
from chaguan.games.mahjong.bots.master import EFFORT, Search
from chaguan.games.mahjong.bots.opponents import forecast_table
from chaguan.games.mahjong.coach import evaluation
from chaguan.games.mahjong.hands.tiles import SEATS
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rules.view import MahjongView

FIRST_SEED = 10_000
RULES: tuple[dict[str, Any], ...] = (
    *[{"rules": "hong-kong", "min_faan": least} for least in (3, 3, 3, 3, 3, 1, 5, 0)],
    {"rules": "simple"},
)
SLIPS = (0, 0, 0.1, 0.3)
"""A seat's chance to slip at each choice is one of these."""
TRACE = 0.8
"""How much a value learns from the choice after next, beside the next: the method's lambda."""
A_SLIP = 0.03
"""A share of the stake. A smaller loss leaves the chance to win about as it was."""


class Choice(NamedTuple):
    """What is kept of one decision, for the fit."""

    played: tuple[float, ...]
    best: tuple[float, ...]
    """Both are `evaluation.value_terms`."""
    chance_terms: tuple[float, ...]
    worth: float
    loss: float
    """Both are `master`'s, in stakes."""


class SeatRecord(NamedTuple):
    """One seat's part in a deal."""

    has_minimum: bool
    choices: list[Choice]
    returns: float
    """In stakes."""


def choose(view: MahjongView, slips: float, rng: random.Random) -> tuple[Action, Choice]:
    forecast = forecast_table(view)
    worths, stake = Search(view, forecast, EFFORT).worths(), evaluation.stake(view.rules)
    best, *others = sorted(worths, key=worths.__getitem__, reverse=True)
    # A slip is one of the next three, or any action at all.
    played = rng.choice(others[: rng.choice([3, None])]) if rng.random() < slips else best
    return played, Choice(
        played=evaluation.value_terms(view, forecast, played, worths[played]),
        best=evaluation.value_terms(view, forecast, best, worths[best]),
        chance_terms=evaluation.chance_terms(
            view, evaluation.raw_chances(view, forecast, EFFORT)[played]
        ),
        worth=worths[played] / stake,
        loss=(worths[best] - worths[played]) / stake,
    )


def play_deal(seed: int) -> Iterator[SeatRecord]:
    rng = random.Random(seed)
    game = chaguan.load("mahjong", **rng.choice(RULES))
    state, rules = game.deal(seed), rule_set(game.options)
    slips = [rng.choice(SLIPS) for _ in range(SEATS)]
    choices: list[list[Choice]] = [[] for _ in range(SEATS)]
    while not state.is_over:
        seat = state.to_act[0]
        actions = state.legal_actions(seat)
        action = WIN if WIN in actions else actions[0]
        if action != WIN and len(actions) > 1:
            view = state.view(seat)
            assert isinstance(view, MahjongView)
            action, choice = choose(view, slips[seat], rng)
            choices[seat].append(choice)
        state = state.play(seat, action)
    for made, result in zip(choices, state.returns, strict=True):
        yield SeatRecord(rules.min_faan > 0, made, result / evaluation.stake(rules))


def fit_values(records: list[SeatRecord]) -> Doubles:
    """Solve for all of `VALUE_WEIGHTS` but the last."""
    size = len(evaluation.VALUE_WEIGHTS)
    left, right = np.zeros((size, size)), np.zeros(size)
    for record in records:
        # What came of a choice is `later @ weights + result`.
        later, result = np.zeros(size), record.returns
        for choice in reversed(record.choices):
            played = np.array(choice.played)
            # The returns of a strong hand scatter more, so it counts for less.
            weighted = played / (1 + max(choice.worth, 0))
            left += np.outer(weighted, played - later)
            right += weighted * result
            later, result = choice.best + TRACE * (later - played), TRACE * result
    # The last weight is known, and too few deals reach the wall's end to fit it.
    right -= left[:, -1] * evaluation.VALUE_WEIGHTS[-1]
    return np.linalg.solve(left[:-1, :-1], right[:-1]).astype(np.float64)


def fit_chances(records: list[SeatRecord]) -> Doubles:
    """Fit a logistic regression, on the choices after which the seat did not slip."""
    rows, wins = [], []
    for record in records:
        for choice in reversed(record.choices):
            rows.append(choice.chance_terms)
            wins.append(record.returns > 0)
            if choice.loss > A_SLIP:
                break
    terms, won = np.array(rows), np.array(wins)
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = terms.T * chances * (1 - chances) @ terms
        weights += np.linalg.solve(curvature, terms.T @ (won - chances))
    for tenth in range(10):
        if (within := (10 * chances).astype(int) == tenth).any():
            print(f"  said {chances[within].mean():.0%}, won {won[within].mean():.0%}")
    return weights


def report(records: list[SeatRecord]) -> None:
    with_minimum = [record for record in records if record.has_minimum]
    without = [record for record in records if not record.has_minimum]
    print("Values, with a minimum:", fit_values(with_minimum).round(2))
    print("Chances, with a minimum:", fit_chances(with_minimum).round(2))
    print("Chances, with none:", fit_chances(without).round(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=900)
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().deals)
    report([record for seed in seeds for record in play_deal(seed)])


if __name__ == "__main__":
    main()
