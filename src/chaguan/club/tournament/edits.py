"""Check the organiser's edits, and seat the rounds that they change.

Like a sheet's change, an edit carries `seen`: the version when the organiser began it. Checking
gives a `TournamentPlan`, and `seat_plan` turns that into the edit to store.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from chaguan.club.seating import reseat
from chaguan.club.sheet import read_title
from chaguan.club.sheet_changes import fingerprint_of
from chaguan.club.tournament.state import Edit, Tournament
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import put, to_plain
from chaguan.core.text import name_key, quote, read_number, read_player_name

MAX_PLAYERS = 400
MAX_ROUNDS = 20
MAX_EDITS = 200


@dataclass(frozen=True)
class TournamentPlan:
    """A tournament as the organiser wants it, before anybody is seated."""

    title: str
    names: tuple[str, ...]
    present: tuple[frozenset[int], ...]
    """The players of each round."""
    fingerprint: str


def first_plan(
    tournament: Tournament, title: str, players: Sequence[str], rounds: int
) -> TournamentPlan:
    """Check and return the plan of a new tournament, in which everybody plays every round."""
    names = _read_names(players)
    present = (frozenset(range(len(names))),) * read_number(rounds, "rounds", 1, MAX_ROUNDS)
    return _checked(tournament, TournamentPlan(read_title(title), names, present, fingerprint=""))


def read_edit(tournament: Tournament, given: Mapping[str, Any]) -> TournamentPlan | None:
    """Check an edit and return the plan that it makes, or None if it was made already."""
    fingerprint = fingerprint_of(given)
    if fingerprint in tournament.fingerprints:
        return None
    if given["seen"] != tournament.version:
        raise Refusal("tournament.clash", version=tournament.version)
    if len(tournament.fingerprints) > MAX_EDITS:
        raise Refusal("tournament.too-many-edits", limit=MAX_EDITS)
    present = tuple(seated.present for seated in tournament.rounds)
    plan = TournamentPlan(tournament.title, tournament.names, present, fingerprint)
    readers = {"attend": _attend, "rename": _rename, "set-up": _set_up}
    return _checked(tournament, readers[given["do"]](plan, given))


def seat_plan(tournament: Tournament, plan: TournamentPlan) -> Edit:
    """Seat the rounds that change, and return the edit to store. This can take seconds."""
    # With one seed for all, those who head a club's list would meet the same people every week.
    seed = zlib.crc32("\n".join((plan.title, *plan.names)).encode())
    stand = _unchanged_rounds(tournament, plan)
    before = [seated.seating for seated in tournament.rounds]
    rounds = before[:stand]
    # Somebody may be due to leave after a later round, so the players can differ from run to run.
    for present, run in groupby(plan.present[stand:]):
        count = len(list(run))
        planned = before[len(rounds) : len(rounds) + count]
        rounds += reseat(sorted(present), rounds, count, tournament.table_size, seed, planned)
    return {
        "mark": plan.fingerprint,
        "title": plan.title,
        "names": list(plan.names),
        "stand": stand,
        "rounds": to_plain(rounds[stand:]),
    }


def _unchanged_rounds(tournament: Tournament, plan: TournamentPlan) -> int:
    """Count the rounds before the first one whose players change."""
    for count, (seated, present) in enumerate(zip(tournament.rounds, plan.present, strict=False)):
        if seated.present != present:
            return count
    return min(len(tournament.rounds), len(plan.present))


def _attend(plan: TournamentPlan, given: Mapping[str, Any]) -> TournamentPlan:
    """Change who plays from a round onwards: names `arrive`, and players `leave` or `come_back`."""
    first = read_number(given["from_round"], "from_round", 1, len(plan.present))
    names = _read_names([*plan.names, *given["arrive"]])
    coming = _read_players(plan, given["come_back"]).union(range(len(plan.names), len(names)))
    going = _read_players(plan, given["leave"])
    if both := coming & going:
        raise InvalidInput("tournament.comes-and-goes", name=quote(names[min(both)]))
    later = ((present | coming) - going for present in plan.present[first - 1 :])
    return replace(plan, names=names, present=(*plan.present[: first - 1], *later))


def _rename(plan: TournamentPlan, given: Mapping[str, Any]) -> TournamentPlan:
    (player,) = _read_players(plan, [given["player"]])
    return replace(plan, names=_read_names(put(plan.names, player, given["name"])))


def _set_up(plan: TournamentPlan, given: Mapping[str, Any]) -> TournamentPlan:
    """Change the title and the number of rounds. An added round has the last one's players."""
    rounds = read_number(given["rounds"], "rounds", 1, MAX_ROUNDS)
    present = (*plan.present, *[plan.present[-1]] * rounds)[:rounds]
    return replace(plan, title=read_title(given["title"]), present=present)


def _checked(tournament: Tournament, plan: TournamentPlan) -> TournamentPlan:
    """Return the plan, unless it would reseat a round with scores or leave one too few players."""
    stand = _unchanged_rounds(tournament, plan)
    if stand < tournament.begun:
        raise Refusal("tournament.round-begun", round=tournament.begun)
    for place in tournament.ahead:
        if place.round > stand:
            raise Refusal("tournament.scores-ahead", current=tournament.current, **place._asdict())
    size = tournament.table_size
    for number, present in enumerate(plan.present, 1):
        if len(present) < size:
            raise InvalidInput("tournament.too-few", round=number, found=len(present), size=size)
    return plan


def _read_players(plan: TournamentPlan, players: Iterable[object]) -> frozenset[int]:
    return frozenset(read_number(player, "player", 0, len(plan.names) - 1) for player in players)


def _read_names(given: Sequence[object]) -> tuple[str, ...]:
    if len(given) > MAX_PLAYERS:
        raise InvalidInput("tournament.too-many", found=len(given), limit=MAX_PLAYERS)
    names: dict[str, str] = {}
    for name in map(read_player_name, given):
        if name_key(name) in names:
            raise InvalidInput("tournament.same-name", name=quote(name))
        names[name_key(name)] = name
    return tuple(names.values())
