"""A first draft of the rounds: a plan, altered to fit those who are there."""

from dataclasses import dataclass

import numpy as np

from chaguan.club.seating.byes import Rota
from chaguan.club.seating.meetings import (
    OUT_OF_REACH,
    Draft,
    Numbers,
    add_tables,
    draft_of,
    price_of_next,
)
from chaguan.club.seating.rounds import Plan, Tables
from chaguan.core.chance import Chance


@dataclass(frozen=True)
class Evening:
    """The rounds to be seated, and what has gone before them."""

    count: int
    size: int
    rounds: int
    met: Numbers
    rota: Rota


def fit(evening: Evening, plan: Plan, chance: Chance) -> Draft:
    """The plan may be short of rounds, leave players out, and have players who are not there."""
    met, rota = evening.met.copy(), evening.rota
    rounds = []
    for planned in (plan + [[]] * evening.rounds)[: evening.rounds]:
        tables = _fullest(evening, planned)
        seated = {player for table in tables for player in table}
        standing = chance.shuffled(one for one in range(evening.count) if one not in seated)
        resting: frozenset[int] = frozenset()
        for _ in range(evening.count % evening.size):
            due = rota.first_in_line(one for one in range(evening.count) if one not in resting)
            resting |= {_give_bye(set(due), tables, standing, met, chance)}
        _fill(tables, evening.size, standing, met)
        rounds.append(np.array(tables, dtype=np.int64))
        add_tables(met, rounds[-1])
        rota = rota.after(resting)
    return draft_of(np.stack(rounds), met)


def _fullest(evening: Evening, planned: Tables) -> Tables:
    wanted = evening.count // evening.size
    tables = [[one for one in table if one < evening.count][: evening.size] for table in planned]
    tables.sort(key=len, reverse=True)
    return tables[:wanted] + [[] for _ in range(wanted - len(tables))]


def _give_bye(
    due: set[int], tables: Tables, standing: list[int], met: Numbers, chance: Chance
) -> int:
    """To one who has no seat, or else to the one whose seat best suits one who has none."""
    for player in standing:
        if player in due:
            standing.remove(player)
            return player
    newcomer = standing.pop()
    prices = price_of_next(met[newcomer]).tolist()
    seats = [
        (sum(prices[other] for other in table) - prices[player], table, at)
        for table in tables
        for at, player in enumerate(table)
        if player in due
    ]
    lowest = min(price for price, _, _ in seats)
    _, table, at = chance.choice([seat for seat in seats if seat[0] == lowest])
    resting, table[at] = table[at], newcomer
    return resting


def _fill(tables: Tables, size: int, standing: list[int], met: Numbers) -> None:
    """Each free seat goes to whoever has met that table least."""
    waiting = np.array(standing, dtype=np.int64)
    taken = np.zeros_like(waiting)
    for table in tables:
        if len(table) < size:
            prices = taken + price_of_next(met[table][:, waiting]).sum(axis=0)
            while len(table) < size:
                chosen = prices.argmin()
                table.append(standing[chosen])
                prices[chosen] = taken[chosen] = OUT_OF_REACH
                prices += price_of_next(met[table[-1]][waiting])
