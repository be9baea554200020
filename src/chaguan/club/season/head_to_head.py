"""How often one member finished ahead of each of the others, level with them, or behind."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from chaguan.club.season.history import was_mostly_helped
from chaguan.club.season.results import MatchResult


class Meetings(NamedTuple):
    """A member's matches of one game against one other."""

    game: str
    other: int
    ahead: int = 0
    level: int = 0
    behind: int = 0


def head_to_head(results: Iterable[MatchResult], member: int) -> list[Meetings]:
    """Count a member's own results. Those whom they met most come first.

    A meeting is left out for both players if one who was mostly helped did not lose it.
    """
    counts: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for result in results:
        own = next(player for player in result.players if player.member == member)
        for other in result.players:
            is_ahead, is_behind = own.place < other.place, own.place > other.place
            flatters_own = was_mostly_helped(own) and not is_behind
            flatters_other = was_mostly_helped(other) and not is_ahead
            if other is not own and not flatters_own and not flatters_other:
                outcome = "ahead" if is_ahead else "behind" if is_behind else "level"
                counts[result.game, other.member][outcome] += 1
    most_first = sorted(counts, key=lambda opponent: (-counts[opponent].total(), opponent))
    return [Meetings(game, other, **counts[game, other]) for game, other in most_first]
