"""Where throws come from: first those that were chosen, then the seed."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chaguan.core.chance import first_choices, read_throw, write_throw
from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.games.shuanglu.rules.variants import Throw, Variant

_THROWS_IN_A_RUN = 16


class Cup(NamedTuple):
    seed: int
    chosen: tuple[Throw, ...] = ()
    thrown: int = 0

    def throw(self, variant: Variant) -> tuple[Throw, "Cup"]:
        seed, chosen, thrown = self
        if chosen:
            return chosen[0], Cup(seed, chosen[1:], thrown + 1)
        run, place = divmod(thrown, _THROWS_IN_A_RUN)
        return _run_of_throws(variant, seed, run)[place], Cup(seed, (), thrown + 1)


@lru_cache(maxsize=256)
def _run_of_throws(variant: Variant, seed: int, run: int) -> tuple[Throw, ...]:
    """Throws are quicker to work out together than with a move between each and the next."""
    first = run * _THROWS_IN_A_RUN + 1
    purposes = [f"throw {number}" for number in range(first, first + _THROWS_IN_A_RUN)]
    if variant.calls:
        return tuple(call for (call,) in first_choices(seed, purposes, variant.calls, 1))
    return tuple(map(_larger_first, first_choices(seed, purposes, variant.faces, variant.dice)))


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
