"""How often one member finished ahead of each of the others, level with them, or behind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from chaguan.club.season.history import was_mostly_helped
from chaguan.club.season.results import MatchResult


class Meetings(NamedTuple):
    """A member's matches of one game against one other."""

    game: str
    other: int
    ahead: int
    level: int
    behind: int


def head_to_head(results: Iterable[MatchResult], member: int) -> list[Meetings]:
    """Count a member's own results. Those whom they met most come first.

    A meeting is left out for both players if one who was mostly helped did not lose it.
    """
    counts: dict[tuple[str, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for result in results:
        own = next(player for player in result.players if player.member == member)
        for other in result.players:
            is_ahead, is_behind = own.place < other.place, own.place > other.place
            flatters_own = was_mostly_helped(own) and not is_behind
            flatters_other = was_mostly_helped(other) and not is_ahead
            if other is not own and not flatters_own and not flatters_other:
                counts[result.game, other.member][1 - is_ahead + is_behind] += 1
    most_first = sorted(counts.items(), key=lambda pair: (-sum(pair[1]), pair[0]))
    return [Meetings(*opponent, *outcomes) for opponent, outcomes in most_first]
