"""`master`'s search: guess the hidden tiles, and play the deal out in each guess.

A guess is drawn in proportion to how well it explains the others' plays. It gives each other seat a
row of tiles: those it put face down, in order, then its hand. A Metropolis walk swaps two tiles at
a time, and never steps to a guess that the rules forbid.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Ints, Record, Records, inner, kernel
from chaguan.games.heaven_nine.bots.compiled_rules import (
    ALL_TILES,
    FACE_DOWN,
    SEATS,
    Rules,
    Turn,
    make_play,
    size_of,
    turn_at,
)
from chaguan.games.heaven_nine.bots.policy import Ratings, best_rated, new_ratings, rate_plays

SCORE, WINS_DEAL, TAKES_TRICK, TILES_WON = range(4)
"""The rows of `play_out`'s result."""

_SWAPS_TO_START, _SWAPS_BETWEEN = 200, 8
# People do not follow the policy exactly: they confuse close plays, and sometimes play at random.
_TEMPERATURE, _RANDOM_PLAY = 0.12, 0.06

SEEN_PLAY = np.dtype(
    [
        *((name, np.int64) for name in ("seat", "won", "place", "lead", "best", "played")),
        *((name, np.int64) for name in ("put_down_before", "shown_before", "shown_later")),
    ]
)
"""Another seat's play. `shown_later` has the tiles that it played face up then or since."""


class HiddenTiles(NamedTuple):
    """One guess at the other seats' rows."""

    tiles: Ints
    """The rows, one after another."""
    owners: Ints
    starts: Ints
    """Where each seat's row starts, and then where the last ends."""
    hand_starts: Ints


@inner
def _sum_tiles(hidden: HiddenTiles, start: int, end: int) -> int:
    tiles = 0
    for place in range(start, end):
        tiles += hidden.tiles[place]
    return tiles


@inner
def _chance_of(rules: Rules, hidden: HiddenTiles, seen: Record, ratings: Ratings) -> float:
    """Return the chance of a seen play under this guess, or 0 if it would have been illegal."""
    start, end = hidden.starts[seen.seat], hidden.starts[seen.seat + 1]
    next_hidden = start + seen.put_down_before
    hand = seen.shown_later + _sum_tiles(hidden, next_hidden, end)
    unseen = ALL_TILES - seen.shown_before - hand - _sum_tiles(hidden, start, next_hidden)
    if seen.played == FACE_DOWN:
        tiles = _sum_tiles(hidden, next_hidden, next_hidden + size_of(rules.tiles[seen.lead]))
    else:
        tiles = rules.tiles[seen.played]

    turn = Turn(hand, unseen, seen.won, seen.place, seen.lead, seen.best)
    count = rate_plays(rules, turn, ratings)
    most, total, played = ratings.values[best_rated(ratings, count)], 0.0, -1.0
    for choice in range(count):
        weight = np.exp((ratings.values[choice] - most) / _TEMPERATURE)
        total += weight
        played = weight if ratings.plays[choice] == tiles << 8 | seen.played else played
    return 0.0 if played < 0 else (1 - _RANDOM_PLAY) * played / total + _RANDOM_PLAY / count


@inner
def _fit(rules: Rules, hidden: HiddenTiles, plays: Records, seat: int, ratings: Ratings) -> float:
    """Return the likelihood that the seat would have played as it did, under this guess."""
    chance = 1.0
    for seen in plays:
        if seen.seat == seat and chance:
            chance *= _chance_of(rules, hidden, seen, ratings)
    return chance


@kernel
def guess(
    rules: Rules, hidden: HiddenTiles, plays: Records, rng: np.random.Generator, tables: Records
) -> None:
    """Fill in the hidden tiles of each table, walking on from a guess that is possible."""
    ratings, tiles = new_ratings(), hidden.tiles
    fits = np.array([_fit(rules, hidden, plays, seat, ratings) for seat in range(SEATS)])
    for number in range(len(tables)):
        for _ in range(_SWAPS_BETWEEN if number else _SWAPS_TO_START):
            one, other = int(rng.random() * len(tiles)), int(rng.random() * len(tiles))
            seat, other_seat = hidden.owners[one], hidden.owners[other]
            tiles[one], tiles[other] = tiles[other], tiles[one]
            fit = other_fit = _fit(rules, hidden, plays, seat, ratings)
            if fit and other_seat != seat:
                other_fit = _fit(rules, hidden, plays, other_seat, ratings)
            before = fits[seat] * (fits[other_seat] if other_seat != seat else other_fit)
            if rng.random() * before < fit * other_fit:
                fits[seat], fits[other_seat] = fit, other_fit
            else:
                tiles[one], tiles[other] = tiles[other], tiles[one]
        for seat in range(SEATS):
            hand_start = hidden.hand_starts[seat]
            tables[number].put_down[seat] += _sum_tiles(hidden, hidden.starts[seat], hand_start)
            tables[number].hands[seat] += _sum_tiles(hidden, hand_start, hidden.starts[seat + 1])


@kernel
def play_out(rules: Rules, tables: Records, plays: Ints) -> Doubles:
    """Try each play at each table, and finish the deal with every seat following the policy.

    Return the means of `SCORE`, `WINS_DEAL`, `TAKES_TRICK` and `TILES_WON`, a row each, by play.
    """
    ratings, trial = new_ratings(), tables[:1].copy()
    means = np.zeros((4, len(plays)))
    for table in tables:
        for choice in range(len(plays)):
            trial[0] = table
            make_play(rules, trial[0], plays[choice])
            taker = -1
            while not trial[0].is_over:
                if taker < 0 and trial[0].place == 0:
                    taker = trial[0].best_seat
                count = rate_plays(rules, turn_at(trial[0]), ratings)
                make_play(rules, trial[0], ratings.plays[best_rated(ratings, count)])
            winner = trial[0].best_seat
            taker = winner if taker < 0 else taker
            means[SCORE, choice] += trial[0].scores[table.seat] / len(tables)
            means[WINS_DEAL, choice] += (winner == table.seat) / len(tables)
            means[TAKES_TRICK, choice] += (taker == table.seat) / len(tables)
            means[TILES_WON, choice] += trial[0].won[table.seat] / len(tables)
    return means
