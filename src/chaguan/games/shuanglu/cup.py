"""Where throws come from: first those that were chosen, then the seed."""

from collections.abc import Iterable
from typing import NamedTuple

from chaguan.core.chance import Chance
from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.core.throws import read_throw, write_throw
from chaguan.games.shuanglu.variants import Throw, Variant


class Cup(NamedTuple):
    seed: int
    chosen: tuple[Throw, ...] = ()
    thrown: int = 0

    def throw(self, variant: Variant) -> tuple[Throw, "Cup"]:
        dice = self.chosen[0] if self.chosen else self._by_chance(variant)
        return _larger_first(dice), Cup(self.seed, self.chosen[1:], self.thrown + 1)

    def _by_chance(self, variant: Variant) -> Throw:
        chance = Chance(self.seed, f"throw {self.thrown + 1}")
        if variant.calls:
            return chance.choice(variant.calls)
        return tuple(chance.choice(variant.faces) for _ in range(variant.dice))


def filled_cup(variant: Variant, seed: int, throws: Iterable[object]) -> Cup:
    return Cup(seed, tuple(_read(variant, throw) for throw in throws))


def _read(variant: Variant, text: object) -> Throw:
    throw = _larger_first(read_throw(text, variant.dice, variant.faces))
    if variant.calls and throw not in variant.calls:
        calls = [write_throw(call) for call in variant.calls]
        raise InvalidInput("shuanglu.bad-call", text=quote(text), choices=calls)
    return throw


def _larger_first(dice: Iterable[int]) -> Throw:
    return tuple(sorted(dice, reverse=True))
