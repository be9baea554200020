"""Guesses at the hidden tiles, each drawn as often as it explains how the others played.

A world gives each other seat a row of secret tiles: those it put face down, in order, then its
hand. A Metropolis walk swaps two tiles at a time, and never steps into a world that the rules bar.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Ints, Record, Records, inner, kernel
from chaguan.games.heaven_nine.bots.engine import (
    ALL_TILES,
    FACE_DOWN,
    SEATS,
    Rules,
    Turn,
    make_play,
    size_of,
    turn_at,
)
from chaguan.games.heaven_nine.bots.habits import Desk, favourite, new_desk, rate_plays

SCORE, WINS_DEAL, TAKES_TRICK, TILES_WON = range(4)
"""The rows of what `play_out` gives."""

_SWAPS_TO_START, _SWAPS_BETWEEN = 200, 8
# People are not our habits: they mistake close plays for each other, and sometimes do anything.
_CLOSE, _ANYTHING = 0.12, 0.06

SIGHTING = np.dtype(
    [
        *((name, np.int64) for name in ("seat", "won", "place", "lead", "best", "played")),
        *((name, np.int64) for name in ("put_down_before", "shown_before", "shown_later")),
    ]
)
"""Another seat's play. `shown_later` has its tiles that went face up then or since."""


class World(NamedTuple):
    secrets: Ints
    """The rows, one after another."""
    owners: Ints
    starts: Ints
    """Where each seat's row starts, and then where the last ends."""
    hand_starts: Ints


@inner
def _tiles(world: World, start: int, end: int) -> int:
    tiles = 0
    for place in range(start, end):
        tiles += world.secrets[place]
    return tiles


@inner
def _chance_of(rules: Rules, world: World, seen: Record, desk: Desk) -> float:
    start, end = world.starts[seen.seat], world.starts[seen.seat + 1]
    next_secret = start + seen.put_down_before
    hand = seen.shown_later + _tiles(world, next_secret, end)
    unseen = ALL_TILES - seen.shown_before - hand - _tiles(world, start, next_secret)
    if seen.played == FACE_DOWN:
        tiles = _tiles(world, next_secret, next_secret + size_of(rules.tiles[seen.lead]))
    else:
        tiles = rules.tiles[seen.played]

    count = rate_plays(rules, Turn(hand, unseen, seen.won, seen.place, seen.lead, seen.best), desk)
    most, total, liked = desk.likings[favourite(desk, count)], 0.0, -1.0
    for choice in range(count):
        weight = np.exp((desk.likings[choice] - most) / _CLOSE)
        total += weight
        liked = weight if desk.plays[choice] == tiles << 8 | seen.played else liked
    return 0.0 if liked < 0 else (1 - _ANYTHING) * liked / total + _ANYTHING / count


@inner
def _fit(rules: Rules, world: World, sightings: Records, seat: int, desk: Desk) -> float:
    """The chance that the seat would have played as it did, with its row in this world."""
    chance = 1.0
    for seen in sightings:
        if seen.seat == seat and chance:
            chance *= _chance_of(rules, world, seen, desk)
    return chance


@kernel
def guess(
    rules: Rules, world: World, sightings: Records, luck: np.random.Generator, tables: Records
) -> None:
    """Fill in the hidden tiles of each table, walking on from a world that is possible."""
    desk, secrets = new_desk(), world.secrets
    fits = np.array([_fit(rules, world, sightings, seat, desk) for seat in range(SEATS)])
    for number in range(len(tables)):
        for _ in range(_SWAPS_BETWEEN if number else _SWAPS_TO_START):
            one, other = int(luck.random() * len(secrets)), int(luck.random() * len(secrets))
            seat, other_seat = world.owners[one], world.owners[other]
            secrets[one], secrets[other] = secrets[other], secrets[one]
            fit = other_fit = _fit(rules, world, sightings, seat, desk)
            if fit and other_seat != seat:
                other_fit = _fit(rules, world, sightings, other_seat, desk)
            before = fits[seat] * (fits[other_seat] if other_seat != seat else other_fit)
            if luck.random() * before < fit * other_fit:
                fits[seat], fits[other_seat] = fit, other_fit
            else:
                secrets[one], secrets[other] = secrets[other], secrets[one]
        for seat in range(SEATS):
            hand_start = world.hand_starts[seat]
            tables[number].put_down[seat] += _tiles(world, world.starts[seat], hand_start)
            tables[number].hands[seat] += _tiles(world, hand_start, world.starts[seat + 1])


@kernel
def play_out(rules: Rules, tables: Records, plays: Ints) -> Doubles:
    """How the deal goes for the seat to play, after each of its plays, if all then follow habit.

    The rows are the means of `SCORE`, `WINS_DEAL`, `TAKES_TRICK` and `TILES_WON`, by play.
    """
    desk, trial = new_desk(), tables[:1].copy()
    means = np.zeros((4, len(plays)))
    for table in tables:
        for choice in range(len(plays)):
            trial[0] = table
            make_play(rules, trial[0], plays[choice])
            taker = -1
            while not trial[0].is_over:
                if taker < 0 and trial[0].place == 0:
                    taker = trial[0].best_seat
                count = rate_plays(rules, turn_at(trial[0]), desk)
                make_play(rules, trial[0], desk.plays[favourite(desk, count)])
            winner = trial[0].best_seat
            taker = winner if taker < 0 else taker
            means[SCORE, choice] += trial[0].scores[table.seat] / len(tables)
            means[WINS_DEAL, choice] += (winner == table.seat) / len(tables)
            means[TAKES_TRICK, choice] += (taker == table.seat) / len(tables)
            means[TILES_WON, choice] += trial[0].won[table.seat] / len(tables)
    return means
