"""The tokens that are gained during a game: for patterns, three alike, and a lifted head."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from chaguan.games.shuanglu.rules.patterns import Shape
from chaguan.games.shuanglu.rules.tiles import HEAD, PALACE, Side, rearmost
from chaguan.games.shuanglu.rules.turns import Turn
from chaguan.games.shuanglu.rules.variants import Variant

TRIPLE = "triple"
LIFTED_HEAD = "lifted-head"
_BIG_DICE = {5, 6}


class Gain(NamedTuple):
    seat: int
    kind: str
    """A pattern's name, `triple` or `lifted-head`."""


def tokens_by_kind(variant: Variant) -> dict[str, int]:
    """What can be gained during a game of this variant."""
    worth = {TRIPLE: variant.triple_tokens, LIFTED_HEAD: variant.lifting_tokens}
    if variant.pattern and not variant.pattern.wins:
        worth[variant.pattern.name] = 1
    return {kind: tokens for kind, tokens in worth.items() if tokens}


def shapes_standing(variant: Variant, side: Side) -> tuple[Shape, ...]:
    return variant.pattern.standing(side) if variant.pattern else ()


@dataclass(frozen=True)
class Stakes:
    """What each way of playing one turn would gain, for either side."""

    turn: Turn
    seat: int
    has_made_pattern: bool
    gained: tuple[Gain, ...]

    def gains(self, own: Side) -> list[Gain]:
        """For a play that leaves the mover's horses so."""
        variant = self.turn.variant
        gains = []
        if variant.triple_tokens and len(set(self.turn.throw)) == 1:
            gains.append(Gain(self.seat, TRIPLE))
        if variant.pattern:
            gains += [Gain(self.seat, variant.pattern.name)] * len(self.shapes_paid(own))
        if self.lifts_head(own):
            gains.append(Gain(1 - self.seat, LIFTED_HEAD))
        return gains

    def shapes_paid(self, own: Side) -> list[Shape]:
        pattern = self.turn.variant.pattern
        if pattern is None or pattern.wins:
            return []
        if pattern.reward == "token-once":
            return [] if self.has_made_pattern else list(pattern.standing(own))
        return [shape for shape in pattern.standing(own) if not shape.stands(self._began)]

    def lifts_head(self, own: Side) -> bool:
        lifted = self._head_is_at_stake and own[HEAD] < self._began[HEAD]
        return lifted and not shapes_standing(self.turn.variant, own)

    @property
    def _began(self) -> Side:
        return self.turn.first.board.own

    @cached_property
    def _head_is_at_stake(self) -> bool:
        turn, began = self.turn, self._began
        return (
            turn.variant.lifting_tokens > 0
            and not self.has_made_pattern
            and Gain(1 - self.seat, LIFTED_HEAD) not in self.gained
            and rearmost(began) not in PALACE
            and not _BIG_DICE.isdisjoint(turn.throw)
            and any(play.board.own[HEAD] >= began[HEAD] for play in turn.plays.values())
        )
