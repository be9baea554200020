"""Decide who sits where in each round of a tournament. See docs/seating.md."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import Any

from chaguan.club.seating.rounds import Player, Round, Schedule, Tables, bye_queue
from chaguan.club.seating.seat_order import spread_seats
from chaguan.core.chance import Chance, read_seed
from chaguan.core.errors import InvalidInput
from chaguan.core.text import as_integer, quote, read_number

__all__ = ["Round", "reseat", "seat"]

MAX_PLAYERS = 1000
MAX_ROUNDS = 50
MAX_TABLE_SIZE = 12


def seat(
    players: Iterable[Player] | int, rounds: int = 5, table_size: int = 4, seed: int | None = 1
) -> list[Round[Any]]:
    """Return a tournament's rounds, with byes in turn, seats spread, and few repeated meetings.

    `players` are distinct names or other hashable values. A number stands for `range` of it.

    >>> seat(["Mei", "Wen", "Bo"], rounds=1, table_size=2)
    [Round(tables=(('Mei', 'Wen'),), byes=('Bo',))]
    """
    return reseat(players, (), read_number(rounds, "rounds", 1, MAX_ROUNDS), table_size, seed)


def reseat(
    players: Iterable[Player] | int,
    played: Sequence[Round[Player]],
    rounds: int,
    table_size: int = 4,
    seed: int | None = 1,
    planned: Sequence[Round[Player]] = (),
) -> list[Round[Any]]:
    """Return `rounds` more rounds for the players now present, given the rounds `played`.

    Pass the rounds that these replace as `planned`: starting from them often gives fewer repeats.
    """
    # Imported late because it loads NumPy, which the rest of the club does not need.
    from chaguan.club.seating.search import choose_tables

    size = read_number(table_size, "table_size", 2, MAX_TABLE_SIZE)
    rounds = read_number(rounds, "rounds", 0, max(0, MAX_ROUNDS - len(played)))
    listed = _read_players(players, size)
    drawn = Chance(read_seed(seed), "seating").shuffled(range(len(listed)))
    present = [listed[place] for place in drawn]
    if rounds == 0:
        return []
    past, queue = _numbered(played, present), bye_queue(present, played)
    schedule = choose_tables(size, rounds, queue, past, _numbered(planned, present))
    return [_named(tables, listed, drawn) for tables in spread_seats(schedule, len(present), past)]


def _numbered(rounds: Sequence[Round[Player]], present: list[Player]) -> Schedule:
    """Replace players by their indexes in `present`. All who have left get `len(present)`."""
    numbers = {player: number for number, player in enumerate(present)}
    return [
        [[numbers.get(player, len(present)) for player in table] for table in one.tables]
        for one in rounds
    ]


def _named(tables: Tables, listed: list[Player], drawn: list[int]) -> Round[Player]:
    """Turn a round's numbers back into players, and give a bye to those without a table."""
    places = [[drawn[number] for number in table] for table in tables]
    seated = {place for table in places for place in table}
    byes = (player for place, player in enumerate(listed) if place not in seated)
    return Round(tuple(tuple(listed[place] for place in table) for table in places), tuple(byes))


def _read_players(players: object, table_size: int) -> list[Any]:
    """Return the players as a list. They must be distinct, and enough for one table."""
    if as_integer(players) is not None:
        players = range(read_number(players, "players", 0, MAX_PLAYERS))
    if isinstance(players, str | bytes | bytearray) or not isinstance(players, Iterable):
        raise InvalidInput("seating.not-a-list", value=quote(players))
    listed = list(islice(players, MAX_PLAYERS + 1))
    if len(listed) > MAX_PLAYERS:
        raise InvalidInput("seating.too-many", limit=MAX_PLAYERS)
    if isinstance(players, set | frozenset):
        listed.sort(key=repr)  # A set's own order differs from one run to the next.
    _check_distinct(listed)
    if len(listed) < table_size:
        raise InvalidInput("seating.too-few", found=len(listed), size=table_size)
    return listed


def _check_distinct(players: list[object]) -> None:
    places: dict[Hashable, int] = {}
    for place, player in enumerate(players, 1):
        try:
            first = places.setdefault(player, place)
        except TypeError:
            raise InvalidInput("seating.not-a-player", value=quote(player), place=place) from None
        if first != place:
            raise InvalidInput("seating.twice", name=quote(player), first=first, second=place)
