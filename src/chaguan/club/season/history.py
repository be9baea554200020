"""A room's matches in the order of their counting, with each merged member as one person."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from chaguan.club.room.state import Room
from chaguan.club.season.results import MatchResult, PlayerResult

ListedMatch = tuple[str, MatchResult]
"""The id at which a match can be seen, and its result."""


class History:
    """All the results of a room at one moment, oldest first."""

    def __init__(self, room: Room, results: Mapping[str, MatchResult]) -> None:
        self.room = room
        ids = sorted(results, key=_in_order_of_play)
        ids.sort(key=lambda match_id: results[match_id].at)
        self._all = [(match_id, _after_merges(room, results[match_id])) for match_id in ids]

    def matches(
        self, season: int | None = None, member: int | None = None
    ) -> Sequence[ListedMatch]:
        """Return the matches of one season or of all, and of one member or of everybody."""
        matches = self._all if member is None else self._by_member.get(member, [])
        if season is None:
            return matches
        self.room.season(season)
        return matches[self._start_of(season, matches) : self._start_of(season + 1, matches)]

    def counted(self, season: int | None = None, member: int | None = None) -> list[MatchResult]:
        """Return the results that count, which are those of matches between two people or more."""
        return [result for _, result in self.matches(season, member) if len(result.players) > 1]

    @cached_property
    def _by_member(self) -> Mapping[int, list[ListedMatch]]:
        by_member = defaultdict(list)
        for match in self._all:
            for player in match[1].players:
                by_member[player.member].append(match)
        return by_member

    def _start_of(self, season: int, matches: Sequence[ListedMatch]) -> int:
        if season == 1:
            return 0
        if season > len(self.room.seasons):
            return len(matches)
        started_at = self.room.season(season).started_at
        return bisect_left(matches, started_at, key=lambda match: match[1].at)


def by_rules(results: Iterable[MatchResult]) -> dict[tuple[str, str], list[MatchResult]]:
    """Group results by game and rule set, since their points differ. The most played is first."""
    groups = defaultdict(list)
    for result in results:
        groups[result.game, result.rules].append(result)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def was_mostly_helped(player: PlayerResult) -> bool:
    """Say whether half or more of a player's deals had help. Such a match earns them no credit."""
    return player.helped > 0 and 2 * player.helped >= player.deals


def came_first(player: PlayerResult, result: MatchResult) -> bool:
    """Say whether a player finished first by their own play, and ahead of somebody."""
    if player.place != 1 or was_mostly_helped(player):
        return False
    return any(other.place > 1 for other in result.players)


def _in_order_of_play(match_id: str) -> str:
    """A tournament's matches are counted at once, and its round 10 must follow its round 9."""
    if "-" not in match_id:
        return match_id
    return "-".join(part.zfill(3) for part in match_id.split("-"))


def _after_merges(room: Room, result: MatchResult) -> MatchResult:
    merged = room.merged
    if not merged or not any(player.member in merged for player in result.players):
        return result
    people: dict[int, PlayerResult] = {}
    for player in result.players:
        member = merged.get(player.member, player.member)
        together = _as_one(people[member], player) if member in people else player
        people[member] = together._replace(member=member)
    return result._replace(players=tuple(people.values()))


def _as_one(one: PlayerResult, other: PlayerResult) -> PlayerResult:
    """Join two seats whose members were merged before their match was counted.

    The points are added, so that debts still balance. The rest is that of the worse seat.
    """
    worse = max(one, other, key=lambda player: player.place)
    return worse._replace(score=one.score + other.score, balance=one.balance + other.balance)
