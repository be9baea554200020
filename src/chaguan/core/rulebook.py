"""What a game's package hands to the shared code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from chaguan.core.brief import Paragraph
from chaguan.core.chance import Chance
from chaguan.core.deal import Deal, Luck
from chaguan.core.doubts import Doubt
from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option
from chaguan.core.position import Position
from chaguan.core.standing import Progress, progress_by_deals
from chaguan.core.state import State

if TYPE_CHECKING:
    from chaguan.core.game import Game


def any_combination(options: Mapping[str, Any]) -> None:
    """For a game whose options cannot contradict each other."""


def never_passes(view: object) -> Iterable[Doubt]:
    return ()


def from_nothing(game: "Game", options: FrozenDict) -> tuple[int, ...]:
    return (0,) * game.num_seats


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    name: str
    revision: int
    """Raised when a rule is corrected, so that older records that no longer check still open."""
    rule_options: tuple[Option, ...]
    match_options: tuple[Option, ...]
    quick_match: Mapping[str, Any] = field(default_factory=dict)
    """The match options of a table that is opened with one tap."""
    first_rules: Mapping[str, str] = field(default_factory=dict)
    """By language, the rule set that pages offer first, where its readers expect another."""
    seats: int | str
    """How many play, or the name of the rule option that says so."""
    has_claims: bool = False
    """Whether seats are ever asked to answer out of turn."""
    check_options: Callable[[Mapping[str, Any]], None] = any_combination
    """Refuses values that contradict each other. It sees the rule options, and later them all."""
    in_brief: Callable[[Mapping[str, Any]], Iterable[Paragraph]]
    """How to play under these rule and match options."""
    doubts: Callable[[Any], Iterable[Doubt]]
    """What a seat may wonder that it cannot do, from its view of a deal in play."""
    why_passed: Callable[[Any], Iterable[Doubt]] = never_passes
    """The same for a view in which the seat could only pass."""
    exhibits: Callable[[], Sequence[Mapping[str, Any]]] = tuple
    """For a game with many rule sets, what a page shows of each to somebody who is choosing."""

    conditions: Callable[["Game", int, Mapping[str, Any]], FrozenDict]
    """A deal's conditions, checked, with lots drawn from the seed for those not given."""
    luck: Callable[["Game", int], Luck]
    start: Callable[["Game", Luck, FrozenDict], State]
    """The dealt state. It checks the luck, which may come from a record."""
    setup: Callable[..., State]
    read_position: Callable[["Game", Position], State]
    sample: Callable[["Game", Any, Chance], State]

    opening_totals: Callable[["Game", FrozenDict], tuple[int, ...]] = from_nothing
    next_conditions: Callable[["Game", FrozenDict, Sequence[Deal]], dict[str, Any]]
    """The conditions that the match options and the finished deals settle for the next one."""
    progress: Callable[[FrozenDict, Sequence[Deal], tuple[int, ...]], Progress] = progress_by_deals

    @property
    def options(self) -> tuple[Option, ...]:
        return self.rule_options + self.match_options
